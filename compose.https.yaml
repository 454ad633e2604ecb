# The server of compose.yaml, public at https://ROC_DOMAIN. docs/hosting.md has the steps.
include:
  - compose.yaml

services:
  proxy:
    image: caddy:2.11
    restart: unless-stopped
    depends_on:
      - roc-explorer
    ports:
      - "80:80"
      - "443:443"
    environment:
      ROC_DOMAIN: ${ROC_DOMAIN:?set it in .env to this machine's name, such as roc.example.org}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  certificates:
