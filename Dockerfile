# Not yet built or run: see docs/operations.md.
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /app && /app/bin/pip install --no-cache-dir -c /source/requirements.txt /source

FROM python:3.13-slim
COPY --from=build /app /app
RUN useradd --create-home socialgraph && install -d -m 700 -o socialgraph /data
USER socialgraph
WORKDIR /data
ENV PATH=/app/bin:$PATH SOCIALGRAPH_HOME=/data SOCIALGRAPH_HOST=0.0.0.0
# MongoDB and its tools go into the image, so that a container downloads nothing.
RUN python -c "from socialgraph.runtime import mongod, programs; from socialgraph.backup import tools; \
programs.installed('mongodb', mongod.VERSION); programs.installed('mongo-tools', tools.VERSION)"
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["socialgraph"]
