# From the top of the checkout: docker build -f deploy/Dockerfile -t combatd .
FROM mambaorg/micromamba:2-debian12-slim AS build
USER root
# Debian 12's own compiler and CMake are too old. The sysroot makes these build against Debian's libraries.
RUN micromamba create -y -p /opt/toolchain -c conda-forge gcc_impl_linux-64=16 cmake=4.4 \
    && ln -s /opt/toolchain/bin/cmake /opt/toolchain/bin/cpack /usr/local/bin/
ENV CC=/opt/toolchain/bin/x86_64-conda-linux-gnu-gcc CFLAGS=--sysroot=/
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
