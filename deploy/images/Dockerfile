# Five images, one for each target at the end. build.sh builds them all.

# Needs a C++ compiler and Python, for TensorFlow's binding.
ARG NODE_IMAGE=node:24-bookworm
# Debian or Ubuntu, with a C library at least as new as NODE_IMAGE's.
ARG BASE_IMAGE=debian:bookworm-slim

FROM ${NODE_IMAGE} AS app
# Mirrors, for a build with no internet.
ARG NPM_CONFIG_REGISTRY
ARG HF_ENDPOINT
WORKDIR /src
COPY . .
RUN deploy/images/assemble.sh app /opt/samesay

FROM app AS models
ARG MODELS=en
ARG DEVICE=cpu
RUN deploy/images/assemble.sh models /opt/samesay

# CoreNLP is GPL. This step fetches it; the project does not distribute it.
FROM app AS corenlp
ARG SAMESAY_MAVEN_REPOSITORY
RUN apt-get update && apt-get install --yes --no-install-recommends maven
RUN deploy/images/assemble.sh corenlp /opt/samesay

FROM app AS tensorflow
RUN deploy/images/assemble.sh tensorflow /opt/samesay

# The gateway, the matcher, the regularizer and the command line.
FROM ${BASE_IMAGE} AS core
RUN useradd --uid 10001 --home-dir /tmp samesay && install -d -o samesay /var/lib/samesay
COPY --from=app /usr/local/bin/node /usr/local/bin/node
COPY --from=app /opt/samesay/app /opt/samesay/app
ENV SAMESAY_HOME=/var/lib/samesay
USER 10001
ENTRYPOINT ["/opt/samesay/app/start.sh"]
CMD ["gateway"]

# The encoder and the scorer.
FROM core AS encoder
COPY --from=models /opt/samesay/parts/models /opt/samesay/parts/models
CMD ["encoder"]

FROM encoder AS trainer
COPY --from=tensorflow /opt/samesay/parts/tensorflow /opt/samesay/parts/tensorflow
CMD ["trainer"]

FROM core AS parser
USER 0
RUN apt-get update && apt-get install --yes --no-install-recommends default-jre-headless && rm -r /var/lib/apt/lists
USER 10001
COPY --from=corenlp /opt/samesay/parts/corenlp /opt/samesay/parts/corenlp
CMD ["parser"]

# From the encoder's, for ONNX Runtime, which runs Marian models.
FROM encoder AS translator
ARG APERTIUM_PAIRS=apertium-eng-spa
USER 0
RUN apt-get update && apt-get install --yes --no-install-recommends $APERTIUM_PAIRS && rm -r /var/lib/apt/lists
USER 10001
CMD ["translator"]
