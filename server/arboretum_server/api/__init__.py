"""The API. `table` lists a plain handler for each call, and `endpoints` puts authentication and
errors around them. `grpc_server` and `http` are thin adapters over those endpoints.

Only `serving` uses this package.
"""
