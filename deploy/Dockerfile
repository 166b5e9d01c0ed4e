# From the top of the checkout: docker build -f deploy/Dockerfile -t combatd .
FROM debian:12-slim AS build
WORKDIR /source
COPY . .
RUN deploy/package.sh

FROM debian:12-slim
COPY --from=build /source/build/combatd_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates /tmp/combatd_*.deb \
    && rm -rf /var/lib/apt/lists/* /tmp/combatd_*.deb \
    && useradd --system --uid 10001 combatd \
    && install -d -o combatd -m 700 /var/lib/combatd
USER 10001
ENV COMBATD_LISTEN=0.0.0.0:8080 COMBATD_DATA=/var/lib/combatd
VOLUME /var/lib/combatd
EXPOSE 8080
ENTRYPOINT ["combatd"]
CMD ["serve"]
