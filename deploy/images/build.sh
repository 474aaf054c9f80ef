#!/usr/bin/env bash
# Builds the images as [REGISTRY/]samesay-NAME:TAG, and pushes them if REGISTRY is set. Arguments go to the build.
#   REGISTRY=HOST/TEAM deploy/images/build.sh --build-arg MODELS="en multilingual"
# TAG is samesay's version, IMAGES is all five and ENGINE is docker, unless they are set.
set -euo pipefail
cd "$(dirname "$0")/../.."
tag=${TAG:-$(node -p 'require("./package.json").version')}

for name in ${IMAGES:-core encoder parser trainer translator}; do
  image=${REGISTRY:+$REGISTRY/}samesay-$name:$tag
  "${ENGINE:-docker}" build --file deploy/images/Dockerfile --target "$name" --tag "$image" "$@" .
  if [ -n "${REGISTRY:-}" ]; then "${ENGINE:-docker}" push "$image"; fi
done
