{{/* The names of the chart's NATS servers, as a YAML list. */}}
{{- define "samesay.natsHosts" -}}
{{- range until (int .Values.nats.replicas) }}
- {{ $.Release.Name }}-nats-{{ . }}.{{ $.Release.Name }}-nats
{{- end }}
{{- end }}

{{/* The Secrets that a service mounts, by their folder under /etc/samesay. Takes the context and the service's name. */}}
{{- define "samesay.mountedSecrets" -}}
{{- $secrets := (first .).Values.secrets }}
{{- with $secrets.internalTls }}
internal-tls: {{ . }}
{{- end }}
{{- if eq (last .) "gateway" }}
{{- with $secrets.gatewayTls }}
gateway-tls: {{ . }}
{{- end }}
{{- with $secrets.keys }}
keys: {{ . }}
{{- end }}
{{- end }}
{{- end }}

{{/* The settings that the chart gives a service. Those in the values override them. Takes the same. */}}
{{- define "samesay.settings" -}}
{{- $ := first . }}
{{- $name := last . }}
{{- $calls := get ($.Files.Get "files/calls.yaml" | fromYaml) $name }}
SAMESAY_HOST: 0.0.0.0
SAMESAY_METRICS_HOST: 0.0.0.0
SAMESAY_PORT: 7450
SAMESAY_METRICS_PORT: 7550
SAMESAY_HEALTH_PORT: 7650
SAMESAY_LINGER_MS: {{ mul $.Values.handOverSeconds 1000 }}
{{- range without $calls "nats" }}
SAMESAY_{{ upper . }}_ADDRESS: {{ $.Release.Name }}-{{ . }}:7450
{{- end }}

{{- if $.Values.secrets.internalTls }}
SAMESAY_MTLS_CERT_FILE: /etc/samesay/internal-tls/tls.crt
SAMESAY_MTLS_KEY_FILE: /etc/samesay/internal-tls/tls.key
SAMESAY_MTLS_CA_FILE: /etc/samesay/internal-tls/ca.crt
{{- else }}
SAMESAY_ALLOW_NO_MTLS: 'true'
{{- end }}

{{- if has "nats" $calls }}
SAMESAY_NATS_REPLICAS: {{ $.Values.nats.replicas }}
{{- if $.Values.nats.url }}
SAMESAY_NATS_URL: {{ quote $.Values.nats.url }}
{{- else }}
SAMESAY_NATS_URL: {{ include "samesay.natsHosts" $ | fromYamlArray | join ":4222," }}:4222
{{- if $.Values.secrets.internalTls }}
SAMESAY_NATS_CA_FILE: /etc/samesay/internal-tls/ca.crt
{{- end }}
{{- end }}
{{- end }}

{{- if $.Values.modelCache.backbonesClaim }}
SAMESAY_BACKBONES: /backbones
{{- end }}

{{- if and (eq $name "parser") $.Values.corenlp.address }}
SAMESAY_CORENLP_ADDRESS: {{ quote $.Values.corenlp.address }}
{{- end }}

{{- if eq $name "gateway" }}
SAMESAY_HTTP_PORT: 8450
{{- if $.Values.secrets.gatewayTls }}
SAMESAY_TLS_CERT_FILE: /etc/samesay/gateway-tls/tls.crt
SAMESAY_TLS_KEY_FILE: /etc/samesay/gateway-tls/tls.key
{{- end }}
{{- if $.Values.secrets.keys }}
SAMESAY_KEYS_FILE: /etc/samesay/keys/keys.json
{{- else if $.Values.allowNoKeys }}
SAMESAY_ALLOW_NO_KEYS: 'true'
{{- else }}
{{- fail "secrets.keys is empty, so anyone could use the gateway. Name a Secret, or set allowNoKeys." }}
{{- end }}
{{- end }}
{{- end }}
