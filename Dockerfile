FROM python:3.13-slim

COPY pyproject.toml README.md LICENSE /src/
COPY protos /src/protos
COPY server /src/server
COPY client /src/client
RUN pip install --no-cache-dir /src && useradd --create-home --uid 10001 arboretum

USER 10001
RUN arboretum-server prepare-bots
ENV ARBORETUM_LISTEN=0.0.0.0:50051
EXPOSE 50051
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["arboretum-server", "health"]
CMD ["arboretum-server", "run"]
