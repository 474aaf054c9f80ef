#!/usr/bin/env bash
# Makes the certificates, keys and password that the chart and the Compose file need. It needs openssl.
#   deploy/make-secrets.sh FOLDER [NAME...]
# Each NAME is a DNS name by which clients reach the gateway. RELEASE is the Helm release's name, if not samesay.
# A second run renews the two certificates, and keeps their authorities, the keys and the password.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
release=${RELEASE:-samesay}
mkdir -p "${1:?Give a folder for the secrets.}"
cd "$1"
shift
# Containers mount single folders from in here and read them as another user, so it is this one that is closed.
chmod 700 .
umask 022
mkdir -p authorities keys gateway-tls internal-tls

# issue NAME USES HOST...
issue() {
  local authority=authorities/$1 folder=$1-tls uses=$2
  shift 2
  if [ ! -f "$authority.crt" ]; then
    openssl ecparam -name prime256v1 -genkey -noout -out "$authority.key"
    openssl req -x509 -key "$authority.key" -subj "/CN=samesay $folder authority" -days 3650 -out "$authority.crt" \
      -addext keyUsage=critical,keyCertSign
  fi
  # The key is kept, so that a service which reads the files in mid-renewal still gets a pair that matches.
  [ -f "$folder/tls.key" ] || openssl ecparam -name prime256v1 -genkey -noout -out "$folder/tls.key"
  # localhost is for kubectl port-forward.
  openssl req -new -key "$folder/tls.key" -subj "/CN=samesay" |
    openssl x509 -req -CA "$authority.crt" -CAkey "$authority.key" -set_serial "0x$(openssl rand -hex 16)" -days 365 \
      -extfile <(echo "extendedKeyUsage=$uses" && echo "subjectAltName=$(printf 'DNS:%s,' "$@" localhost)IP:127.0.0.1") \
      -out "$folder/tls.crt"
  cp "$authority.crt" "$folder/ca.crt"
}

# new_key FILE TENANT SCOPE
new_key() {
  [ ! -f "$1" ] || return 0
  local key
  key=$(node "$project/tools/setup/start.mjs" keys create --file "$PWD/keys/keys.json" --tenant "$2" --scope "$3")
  echo "SAMESAY_API_KEY=$key" >"$1"
}

issue gateway serverAuth "$release-gateway" gateway "$@"
issue internal serverAuth,clientAuth \
  {"$release-",}{parser,encoder,scorer,matcher} "$release"-nats-{0,1,2}".$release-nats" nats
new_key admin.env default admin
new_key test.env helm-test read
# It starts with a letter, since NATS would read a leading digit as a number.
[ -f nats.env ] || printf 'SAMESAY_NATS_USER=samesay\nSAMESAY_NATS_PASSWORD=p%s\n' "$(openssl rand -hex 24)" >nats.env
chmod 644 keys/* ./*-tls/*
echo "The secrets are in $PWD. admin.env holds the first API key."
