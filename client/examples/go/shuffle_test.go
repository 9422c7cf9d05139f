package main

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "arboretum.example/client/gen/arboretum/v1"
)

type hexBytes []byte

func (b *hexBytes) UnmarshalText(text []byte) (err error) {
	*b, err = hex.DecodeString(string(text))
	return err
}

func TestPublishedVectors(t *testing.T) {
	text, err := os.ReadFile("../../../docs/shuffle-vectors.json")
	if err != nil {
		t.Fatal(err)
	}
	var vectors []struct {
		Seed    hexBytes
		Values  []hexBytes
		Deck    string
		Starter uint32
	}
	if err := json.Unmarshal(text, &vectors); err != nil || len(vectors) == 0 {
		t.Fatal("no vectors:", err)
	}
	for i, want := range vectors {
		var values [][]byte
		for _, value := range want.Values {
			values = append(values, value)
		}
		deck, starter := shuffle(want.Seed, values)
		if got := strings.Join(deck, " "); got != want.Deck || starter != want.Starter {
			t.Errorf("vector %d gave %s, starter %d", i, got, starter)
		}
	}
}

type sample struct {
	saved *receipt
	game  *pb.GameView
	deal  *pb.Event_Dealt
	drew  *pb.Event_Drew
}

// fairSample is the start of the first vector's game, with an opening discard, as seat 2 saw it.
func fairSample() sample {
	cards := func(text string) (all []*pb.Card) {
		for card := range strings.FieldsSeq(text) {
			species := pb.Species(strings.IndexByte(letters, card[0]))
			all = append(all, &pb.Card{Species: species, Value: uint32(card[1] - '0')})
		}
		return all
	}
	seed := make([]byte, 32)
	hash := sha256.Sum256(seed)
	options := &pb.Options{OpeningDiscards: proto.Bool(true)}
	return sample{
		&receipt{setup: &pb.Setup{Origin: pb.Origin_ORIGIN_FAIR, SeedHash: hash[:], Options: options}},
		&pb.GameView{Seed: seed, ViewerSeat: 2, Seats: []*pb.SeatView{{}, {}}},
		&pb.Event_Dealt{
			Starter: 1,
			Hands:   []*pb.Event_SeatCards{{Seat: 2, Cards: cards("C4 C6 D3 D7 J2 J8 O7")}},
			Piles:   []*pb.Event_SeatCards{{Seat: 2, Cards: cards("C8")}},
		},
		&pb.Event_Drew{Seat: 2, Card: cards("C5")[0]},
	}
}

func (s sample) check() error {
	return checkShuffle(s.saved, s.game, []*pb.Event{
		{Kind: &pb.Event_Dealt_{Dealt: s.deal}},
		{Kind: &pb.Event_Drew_{Drew: &pb.Event_Drew{Seat: 1}}},
		{Kind: &pb.Event_Drew_{Drew: s.drew}},
	})
}

func TestOnlyTheFairDealPasses(t *testing.T) {
	if err := fairSample().check(); err != nil {
		t.Fatal(err)
	}
	for what, change := range map[string]func(sample){
		"hash":    func(s sample) { s.saved.setup.SeedHash[0]++ },
		"value":   func(s sample) { s.saved.value = []byte{1} },
		"starter": func(s sample) { s.deal.Starter = 2 },
		"hand":    func(s sample) { s.deal.Hands[0].Cards[0].Value = 1 },
		"pile":    func(s sample) { s.deal.Piles = nil },
		"draw":    func(s sample) { s.drew.Card.Value = 1 },
	} {
		s := fairSample()
		change(s)
		if err := s.check(); err == nil || errors.Is(err, errUnprovable) {
			t.Errorf("a changed %s gave: %v", what, err)
		}
	}
}
