package main

import "testing"

func TestOnlyLoopbackGoesInTheClear(t *testing.T) {
	for server, want := range map[string]string{
		"localhost:1": "insecure", "127.0.0.2:1": "insecure", "[::1]:1": "insecure",
		"192.0.2.1:1": "tls", "example.org:1": "tls", "127.0.0.1.example.org:1": "tls",
	} {
		security, err := transport(server, "")
		if err != nil || security.Info().SecurityProtocol != want {
			t.Errorf("%s should be %s (%v)", server, want, err)
		}
	}
}
