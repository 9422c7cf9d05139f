package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	pb "arboretum.example/client/gen/arboretum/v1"
)

const (
	callDeadline = 10 * time.Second
	firstPause   = 50 * time.Millisecond
	longestPause = 2 * time.Second
	mostFailures = 20 // in a row
)

// savedToken gives the token for this name on this server, which it makes and saves the first time.
func savedToken(server, name string) (string, error) {
	path := filepath.Join(".tokens", url.QueryEscape(name+"@"+server))
	if saved, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		return strings.TrimSpace(string(saved)), err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	token := rand.Text()
	return token, os.WriteFile(path, []byte(token), 0o600)
}

type bearer string

func (token bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(token)}, nil
}

// RequireTransportSecurity leaves that choice to transport.
func (bearer) RequireTransportSecurity() bool { return false }

// transport is TLS for any host but loopback, and for that too if a CA is named.
func transport(server, caFile string) (credentials.TransportCredentials, error) {
	host, _, err := net.SplitHostPort(server)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the server must be HOST:PORT: %w", err)
	case caFile != "":
		return credentials.NewClientTLSFromFile(caFile, "")
	case host == "localhost" || net.ParseIP(host).IsLoopback():
		return insecure.NewCredentials(), nil
	}
	return credentials.NewTLS(nil), nil
}

func dial(server, caFile, token string) (*grpc.ClientConn, error) {
	security, err := transport(server, caFile)
	if err != nil {
		return nil, err
	}
	reconnect := backoff.DefaultConfig
	reconnect.MaxDelay = longestPause
	return grpc.NewClient(server,
		grpc.WithTransportCredentials(security),
		grpc.WithPerRPCCredentials(bearer(token)),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: callDeadline}),
		grpc.WithUnaryInterceptor(retryUnchanged),
	)
}

// retryUnchanged sends the same request, with the same request id, until it is answered.
func retryUnchanged(ctx context.Context, method string, request, reply any,
	conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	for failures := 0; ; failures++ {
		attempt, cancel := context.WithTimeout(ctx, callDeadline)
		err := invoke(attempt, method, request, reply, conn, options...)
		cancel()
		if !pauseToRetry(ctx, err, failures) {
			return err
		}
	}
}

// pauseToRetry tells whether the error is worth another try, and if so waits first.
func pauseToRetry(ctx context.Context, err error, failures int) bool {
	if !passing(err) || failures >= mostFailures || ctx.Err() != nil {
		return false
	}
	log.Println("Trying again after:", err)
	time.Sleep(min(firstPause<<failures, longestPause))
	return true
}

func passing(err error) bool {
	switch status.Code(err) {
	case codes.Unavailable, codes.DeadlineExceeded:
		return true
	case codes.Canceled, codes.Internal, codes.Unknown:
		return reason(err) == pb.ErrorReason_ERROR_REASON_UNSPECIFIED
	}
	return false
}

// reason is unspecified if the error has none, or one that is newer than these stubs.
func reason(err error) pb.ErrorReason {
	for _, detail := range status.Convert(err).Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok {
			return pb.ErrorReason(pb.ErrorReason_value[info.GetReason()])
		}
	}
	return pb.ErrorReason_ERROR_REASON_UNSPECIFIED
}
