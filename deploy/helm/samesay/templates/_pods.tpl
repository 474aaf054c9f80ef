{{/* These take a list: the chart's context, then a component's name. */}}

{{- define "samesay.selector" -}}
app.kubernetes.io/name: samesay
app.kubernetes.io/instance: {{ (first .).Release.Name }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "samesay.metadata" -}}
name: {{ (first .).Release.Name }}-{{ last . }}
namespace: {{ (first .).Release.Namespace }}
labels:
  {{- include "samesay.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "samesay.image" -}}
{{- $ := first . }}
{{- $service := get $.Values.services (last .) }}
{{- with $.Values.image.registry }}{{ . }}/{{ end }}
{{- $service.image }}:{{ $service.tag | default $.Values.image.tag | default $.Chart.AppVersion }}
{{- end }}

{{/* What every pod's spec has: the restricted profile, and replicas kept apart. */}}
{{- define "samesay.pod" -}}
automountServiceAccountToken: false
# Else a Service named samesay-gateway would put SAMESAY_GATEWAY_PORT and the like among the settings.
enableServiceLinks: false
{{- with (first .).Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . }}
  {{- end }}
{{- end }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "samesay.selector" . | nindent 8 }}
{{- end }}

{{- define "samesay.containerSecurity" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: { drop: [ALL] }
{{- end }}
