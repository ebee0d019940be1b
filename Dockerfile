# This project's CI does not build this image, and it has never been built or run.
# docs/running.md says how to add an agent, and which options of `docker run` confinement needs.

FROM node:26-bookworm AS build
WORKDIR /opt/kanbounce
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts && rm -r src

FROM node:26-bookworm-slim
# The board needs bubblewrap and git, and for services util-linux's nsenter. opencode's tools need ripgrep, gemini's
# shell needs procps, and every model reaches for curl.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    bubblewrap ca-certificates curl git procps ripgrep tini util-linux \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/kanbounce /opt/kanbounce
RUN ln -s /opt/kanbounce/dist/cli/main.js /usr/local/bin/kanbounce \
  && install -d -o node -g node -m 0700 /data

USER node
# The volume is the user's home, so it keeps the agents' logins as well as the board.
ENV HOME=/data HOST=0.0.0.0 PORT=3000
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# tini reaps the processes that agents leave behind.
ENTRYPOINT ["tini", "--", "kanbounce"]
CMD ["serve"]
