# This file has not been run: it was written without a Docker engine. See docs/hosting.md.
FROM python:3.13-slim-trixie

# Backups need pg_dump, of the same version as the database in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN python -m pip install --no-cache-dir /src \
    && useradd --system --create-home --home-dir /data loremark

USER loremark
WORKDIR /data
ENV LOREMARK_DATA_DIR=/data
VOLUME /data
EXPOSE 8420
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/health/')"]

# Needs LOREMARK_URL and LOREMARK_SECRET_KEY, and `loremark migrate` once.
CMD ["loremark", "--host", "0.0.0.0"]
