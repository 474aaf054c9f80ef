{{- $this := list $ "test" }}
apiVersion: v1
kind: Pod
metadata:
  {{- include "samesay.metadata" $this | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "samesay.pod" $this | nindent 2 }}
  restartPolicy: Never
  containers:
    {{- /* The first takes a pair through the parser, the encoder and the scorer. The second needs the matcher and NATS. */}}
    {{- range $name, $args := dict "compare" "doctor" "collections" "collections, list" }}
    - name: {{ $name }}
      image: {{ include "samesay.image" (list $ "gateway") }}
      imagePullPolicy: {{ $.Values.image.pullPolicy }}
      args: [cli, {{ $args }}]
      securityContext: {{- include "samesay.containerSecurity" . | nindent 8 }}
      resources:
        requests: { cpu: 100m, memory: 128Mi }
        limits: { cpu: 1, memory: 256Mi }
      env:
        - { name: SAMESAY_HOME, value: /tmp }
        - { name: SAMESAY_SERVER, value: '{{ if $.Values.secrets.gatewayTls }}tls://{{ end }}{{ $.Release.Name }}-gateway:7450' }
        {{- if $.Values.secrets.gatewayTls }}
        - { name: SAMESAY_CA_FILE, value: /etc/samesay/gateway-tls/ca.crt }
        {{- end }}
      {{- if $.Values.secrets.keys }}
      envFrom:
        - secretRef: { name: {{ $.Values.secrets.test }} }
      {{- end }}
      volumeMounts:
        - { name: tmp, mountPath: /tmp }
        {{- if $.Values.secrets.gatewayTls }}
        - { name: gateway-tls, mountPath: /etc/samesay/gateway-tls, readOnly: true }
        {{- end }}
    {{- end }}
  volumes:
    - { name: tmp, emptyDir: { sizeLimit: 16Mi } }
    {{- with .Values.secrets.gatewayTls }}
    - { name: gateway-tls, secret: { secretName: {{ . }}, items: [{ key: ca.crt, path: ca.crt }] } }
    {{- end }}
