{{- /* A rule for one component's pods and one port. Takes the context, "to" or "from", the component and the port. */}}
{{- define "samesay.rule" -}}
- {{ index . 1 }}:
    - podSelector:
        matchLabels: {{- include "samesay.selector" (list (first .) (index . 2)) | nindent 10 }}
  ports: [{ port: {{ last . }} }]
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $calls := .Files.Get "files/calls.yaml" | fromYaml }}
# Closes every pod both ways, but for DNS. The policies below open what each needs.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "samesay.metadata" (list $ "closed") | nindent 2 }}
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: samesay, app.kubernetes.io/instance: {{ .Release.Name }} }
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]

{{- range $name, $service := .Values.services }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "samesay.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "samesay.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    {{- /* A rule with no sources would let everyone in. */}}
    {{- with $policy.scrapers }}
    - from: {{- toYaml . | nindent 8 }}
      ports: [{ port: 7550 }]
    {{- end }}
    {{- if eq $name "gateway" }}
    {{- include "samesay.rule" (list $ "from" "test" 7450) | nindent 4 }}
    {{- with $policy.clients }}
    - from: {{- toYaml . | nindent 8 }}
      ports: [{ port: 7450 }, { port: 8450 }]
    {{- end }}
    {{- end }}
    {{- range $caller, $callees := $calls }}
    {{- if has $name $callees }}
    {{- include "samesay.rule" (list $ "from" $caller 7450) | nindent 4 }}
    {{- end }}
    {{- end }}
  egress:
    {{- range get $calls $name }}
    {{- include "samesay.rule" (list $ "to" . (ternary 4222 7450 (eq . "nats"))) | nindent 4 }}
    {{- end }}
    {{- with concat $policy.egress ($service.egress | default list) (ternary $.Values.nats.egress list (has "nats" (get $calls $name))) }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}

{{- if not .Values.nats.url }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "samesay.metadata" (list $ "nats") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "samesay.selector" (list $ "nats") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    {{- include "samesay.rule" (list $ "from" "nats" 6222) | nindent 4 }}
    {{- range $caller, $callees := $calls }}
    {{- if has "nats" $callees }}
    {{- include "samesay.rule" (list $ "from" $caller 4222) | nindent 4 }}
    {{- end }}
    {{- end }}
  egress: {{- include "samesay.rule" (list $ "to" "nats" 6222) | nindent 4 }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "samesay.metadata" (list $ "test") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "samesay.selector" (list $ "test") | nindent 6 }}
  policyTypes: [Egress]
  egress: {{- include "samesay.rule" (list $ "to" "gateway" 7450) | nindent 4 }}
{{- end }}
