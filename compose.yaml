services:
  roc-explorer:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:8050:8050" # For this machine only. compose.https.yaml makes it public.
    environment: # From the shell, or from a file named .env
      ROC_PASSWORD: ${ROC_PASSWORD:-}
      ROC_EMBED_FROM: ${ROC_EMBED_FROM:-}
      ROC_PATH_PREFIX: ${ROC_PATH_PREFIX:-/}
      WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}
      ROC_MAX_UPLOAD_MB: ${ROC_MAX_UPLOAD_MB:-1024}
      ROC_MAX_STORE_MB: ${ROC_MAX_STORE_MB:-20480}
      ROC_MAX_BROWSER_MB: ${ROC_MAX_BROWSER_MB:-}
      ROC_CACHE_MB: ${ROC_CACHE_MB:-1024}
    volumes:
      - store:/data

volumes:
  store:
