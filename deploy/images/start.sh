#!/bin/sh
# An image's entry point: start.sh SERVICE, or start.sh cli ARGS.
set -eu
app=$(dirname "$0")

# SAMESAY_HOME must be writable and the image is not, so what the image provides is linked into it.
mkdir -p "$SAMESAY_HOME"
for path in "$app"/../parts/*/*/*; do
  [ -e "$path" ] || continue
  folder=$SAMESAY_HOME/$(basename "$(dirname "$path")")
  link=$folder/$(basename "$path")
  mkdir -p "$folder"
  # Another replica on the same volume may get there first.
  [ -e "$link" ] || ln -sfn "$path" "$link" || [ -e "$link" ]
done
# A volume that outlives an upgrade has links to what the old image held.
find "$SAMESAY_HOME" -mindepth 2 -maxdepth 2 -xtype l -exec rm -f {} +

program=$1
shift
exec node "$app/dist/$program.js" "$@"
