services:
  server:
    build: .
    environment:
      ARBORETUM_REDIS: redis://redis:6379
    ports:
      # Set ARBORETUM_PUBLISH=0.0.0.0:50051 to let other machines in.
      - "${ARBORETUM_PUBLISH:-127.0.0.1:50051}:50051"
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:8
    command: >-
      redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
      --protected-mode no
    volumes:
      - games:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

volumes:
  games:
