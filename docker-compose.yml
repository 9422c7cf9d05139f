services:
  server:
    build: .
    environment:
      ARBORETUM_REDIS: redis://redis:6379
      ARBORETUM_ADVERTISE: ${ARBORETUM_ADVERTISE:-${ARBORETUM_PUBLISH:-127.0.0.1:50051}}
      ARBORETUM_URL: ${ARBORETUM_URL:-http://${ARBORETUM_PUBLISH_WEB:-127.0.0.1:8050}}
      # These are passed on if they are set. See docs/club.md.
      ARBORETUM_REGISTRATION:
      ARBORETUM_BACKUP_DIR:
      ARBORETUM_BACKUP_EVERY:
      ARBORETUM_KEEP_BACKUPS:
      ARBORETUM_LIMITS:
      ARBORETUM_WORKERS:
      ARBORETUM_LOG_FORMAT:
      ARBORETUM_SMTP:
      ARBORETUM_SMTP_PASSWORD:
      ARBORETUM_IMAP:
      ARBORETUM_IMAP_PASSWORD:
      ARBORETUM_MAIL_FROM:
    ports:
      # Set ARBORETUM_PUBLISH=0.0.0.0:50051 to let other machines in.
      - "${ARBORETUM_PUBLISH:-127.0.0.1:50051}:50051"
      # The same for HTTP. Then also set ARBORETUM_URL to the address that players use.
      - "${ARBORETUM_PUBLISH_WEB:-127.0.0.1:8050}:8050"
    volumes:
      - backups:/backups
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

  # Keeps all mail, and shows it at http://127.0.0.1:8025.
  mailpit:
    image: axllent/mailpit
    profiles: [mail]
    ports:
      - "127.0.0.1:8025:8025"

volumes:
  games:
  backups:
