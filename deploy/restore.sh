#!/usr/bin/env bash
# Restores what `nats account backup FOLDER` wrote, into the empty NATS that NATS_URL and the like name.
#   deploy/restore.sh FOLDER
# `nats account restore` gives up at its first failure, and on a cluster a stream's first chunk may find no responder.
set -euo pipefail
folder=${1:?Give the folder of the backup.}

present=$(nats --no-context stream ls --names)
if [ -n "$present" ]; then
  echo "This NATS already has streams. Restore into empty volumes, before any service has started." >&2
  exit 2
fi

for description in "$folder"/*/backup.json; do
  if [ ! -f "$description" ]; then echo "$folder holds no backup." >&2 && exit 2; fi
  tries=1
  until nats --no-context stream restore --no-progress "$(dirname "$description")" >/dev/null; do
    [ $((tries++)) -lt 5 ] || exit 1
    echo "Trying again, once the server has dropped the unfinished stream." >&2
    sleep 15
  done
done
echo "Restored $folder."
