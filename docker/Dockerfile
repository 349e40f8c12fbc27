FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/tilehall && /opt/tilehall/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home tilehall && install -d -o tilehall -m 700 /data
COPY --from=build /opt/tilehall /opt/tilehall
ENV PATH=/opt/tilehall/bin:$PATH PYTHONUNBUFFERED=1 TILEHALL_DATA=/data TILEHALL_IN_CONTAINER=1
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["tilehall", "serve", "--host", "0.0.0.0"]
