package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"

	pb "arboretum.example/client/gen/arboretum/v1"
)

// choose is the whole strategy: draw from the deck, and plant and discard at random.
func choose(game *pb.GameView) *pb.Action {
	legal := game.GetLegalActions()
	for _, action := range legal {
		if action.GetDrawDeck() != nil {
			return action
		}
	}
	return legal[mathrand.IntN(len(legal))]
}

// A player follows one game's stream, and answers each new view with at most one action.
type player struct {
	games     pb.GameServiceClient
	gameID    string
	heartbeat time.Duration

	view     *pb.GameView // the newest, from whose revision and tag the stream resumes
	events   []*pb.Event
	failures int
}

// play returns when the game has ended.
func (p *player) play(ctx context.Context) error {
	for {
		err := p.follow(ctx)
		switch {
		case err == nil:
			return nil
		case reason(err) == pb.ErrorReason_ERROR_REASON_HISTORY_CHANGED:
			p.view, p.events = nil, nil
		case pauseToRetry(ctx, err, p.failures):
			p.failures++
		default:
			return err
		}
	}
}

// follow reads one stream until the game ends or the stream fails.
func (p *player) follow(ctx context.Context) error {
	watching, cancel := context.WithCancel(ctx)
	defer cancel()
	patience := 2*p.heartbeat + time.Second
	silence := time.AfterFunc(patience, cancel)
	defer silence.Stop()

	stream, err := p.games.WatchGame(watching, &pb.WatchGameRequest{
		GameId: p.gameID, AfterRevision: p.view.GetRevision(), AfterTag: p.view.GetTag(),
	})
	if err != nil {
		return err
	}
	for p.view.GetStatus() != pb.Status_STATUS_ENDED {
		message, err := stream.Recv()
		switch {
		case !silence.Stop():
			return status.Error(codes.DeadlineExceeded, "the stream went silent")
		case err == io.EOF:
			return status.Error(codes.Unavailable, "the stream ended before the game")
		case err != nil:
			return err
		}
		p.failures = 0
		// An update with no events repeats a view that has been answered.
		if update := message.GetUpdate(); len(update.GetEvents()) > 0 {
			if err := p.answer(ctx, update); err != nil {
				return err
			}
		}
		silence.Reset(patience)
	}
	return nil
}

func (p *player) answer(ctx context.Context, update *pb.WatchGameResponse_Update) error {
	for _, event := range update.GetEvents() {
		fmt.Println("event", protojson.MarshalOptions{}.Format(event))
	}
	p.view, p.events = update.GetGame(), append(p.events, update.GetEvents()...)
	if len(p.view.GetLegalActions()) == 0 {
		return nil
	}
	action := choose(p.view)
	_, err := p.games.Submit(ctx, &pb.SubmitRequest{
		GameId:           p.gameID,
		RequestId:        rand.Text(),
		ExpectedRevision: p.view.GetRevision(),
		ExpectedTag:      p.view.GetTag(),
		Actions:          []*pb.Action{action},
	})
	switch {
	case err == nil:
		fmt.Println("action", protojson.MarshalOptions{}.Format(action))
	case reason(err) == pb.ErrorReason_ERROR_REASON_STALE_REVISION,
		reason(err) == pb.ErrorReason_ERROR_REASON_ALREADY_LEFT:
		return nil // A newer view is on its way.
	case passing(err):
		// The retries ran out. Resuming the stream would never bring this view again.
		return status.Errorf(codes.Aborted, "the move got no answer: %v", err)
	}
	return err
}
