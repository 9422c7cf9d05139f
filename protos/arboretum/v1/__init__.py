"""The gRPC API. Every other Python file here is generated from the .proto files."""
