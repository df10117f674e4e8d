# Any Debian-based image with python3 (3.11 or later) and its venv module will do.
ARG BASE=python:3.13.7-slim-bookworm

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
# phevaluator has no wheel for Linux on Arm, so there it is compiled.
RUN [ "$(uname -m)" = x86_64 ] || (apt-get update && apt-get install -y build-essential)
RUN python3 -m venv /opt/russian-poker
WORKDIR /source
COPY requirements-service.txt .
RUN /opt/russian-poker/bin/pip install --require-hashes --requirement requirements-service.txt
# The service alone. Without its folder, the back office is left out of the wheel.
COPY pyproject.toml README.md ./
COPY service service
RUN /opt/russian-poker/bin/pip install --no-deps . \
    && /opt/russian-poker/bin/pip uninstall --yes pip setuptools

FROM ${BASE}
# The base has a pip of its own, and the means to install another.
RUN find /usr \( -name pip -o -name 'pip[-0-9]*' -o -name ensurepip \) -prune -exec rm -r {} +
COPY --from=build /opt/russian-poker /opt/russian-poker
# It needs only empty files, for locks and heartbeats, and /dev/shm stays writable when / is not.
ENV PATH=/opt/russian-poker/bin:/usr/local/bin:/usr/bin:/bin \
    RUSSIAN_POKER_BIND=0.0.0.0:8000 \
    TMPDIR=/dev/shm
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s CMD ["python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['RUSSIAN_POKER_BIND'].split(':')[-1]), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["russian-poker"]
CMD ["serve"]
