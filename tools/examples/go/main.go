// Compares a pair over gRPC. From this folder:
//
//	npx buf generate ../../../proto
//	go run . 127.0.0.1:7450
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	samesay "example/stubs/samesay/v1"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
)

func main() {
	connection, err := grpc.NewClient(os.Args[1], grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		log.Fatal(err)
	}
	defer connection.Close()

	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	if key := os.Getenv("SAMESAY_API_KEY"); key != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+key)
	}

	request := &samesay.CompareRequest{Pair: &samesay.Pair{A: "Ana paid Bo.", B: "Bo paid Ana."}}
	response, err := samesay.NewGatewayServiceClient(connection).Compare(ctx, request)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("paraphrase: %t, probability: %.3f\n", response.Verdict.Paraphrase, response.Verdict.Probability)
}
