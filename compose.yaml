services:
  roc-explorer:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:8050:8050" # For a proxy on this machine. docs/hosting.md shows one.
    environment:
      WEB_CONCURRENCY: "2"
      ROC_MAX_UPLOAD_MB: "1024"
      ROC_MAX_STORE_MB: "20480"
    volumes:
      - store:/data

volumes:
  store:
