ARG BASE=python:3.12-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/venv
COPY requirements.txt constraints.txt /src/
RUN /opt/venv/bin/pip install --no-cache-dir -r /src/requirements.txt -c /src/constraints.txt
COPY . /src
RUN /opt/venv/bin/pip install --no-cache-dir --no-deps /src \
    && /opt/venv/bin/pip uninstall --yes pip \
    && find /opt/venv/lib -type d \( -name tests -o -name include \) -prune -exec rm -r {} +

FROM ${BASE}
# Chinese, Japanese and Korean names in figures
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-wqy-microhei \
    && rm -r /var/lib/apt/lists/*
COPY --from=build /opt/venv /opt/venv
RUN useradd --uid 10001 --create-home roc && install -d -o roc -m 700 /data
ENV PATH=/opt/venv/bin:$PATH ROC_STORE=/data PORT=8050
USER 10001
VOLUME /data
EXPOSE 8050
HEALTHCHECK --interval=30s --timeout=10s --start-period=20s \
    CMD ["python", "-c", "import os, urllib.request as u; u.build_opener(u.ProxyHandler({})).open(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz', timeout=8)"]
CMD ["roc-explorer", "serve", "--host", "0.0.0.0"]
