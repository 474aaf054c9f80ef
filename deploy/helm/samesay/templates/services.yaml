apiVersion: v1
kind: Service
metadata:
  {{- include "samesay.metadata" (list $ "gateway") | nindent 2 }}
  annotations: {{- toYaml .Values.gatewayService.annotations | nindent 4 }}
spec:
  type: {{ .Values.gatewayService.type }}
  selector: {{- include "samesay.selector" (list $ "gateway") | nindent 4 }}
  ports:
    - { name: grpc, port: 7450, targetPort: grpc }
    - { name: http, port: 8450, targetPort: http }
{{- range without (.Files.Get "files/calls.yaml" | fromYaml).gateway "nats" }}
---
apiVersion: v1
kind: Service
metadata: {{- include "samesay.metadata" (list $ .) | nindent 2 }}
spec:
  # Headless: callers get every pod's address, and take them in turn.
  clusterIP: None
  selector: {{- include "samesay.selector" (list $ .) | nindent 4 }}
  ports:
    - { name: grpc, port: 7450, targetPort: grpc }
{{- end }}
