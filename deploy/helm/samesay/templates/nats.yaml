{{- define "samesay.natsConfig" -}}
{{ .Files.Get "files/nats.conf" }}
server_name: $POD_NAME
{{- $tls := "cert_file: /etc/samesay/internal-tls/tls.crt, key_file: /etc/samesay/internal-tls/tls.key, ca_file: /etc/samesay/internal-tls/ca.crt" }}
{{- if .Values.secrets.internalTls }}
tls { {{ $tls }} }
{{- end }}
{{- if gt (int .Values.nats.replicas) 1 }}
cluster {
  name: samesay
  port: 6222
  # Pods' addresses change, and are not in the certificate.
  no_advertise: true
  routes: [
    {{- range include "samesay.natsHosts" . | fromYamlArray }}
    "nats://{{ . }}:6222"
    {{- end }}
  ]
  {{- if .Values.secrets.internalTls }}
  tls { {{ $tls }} }
  {{- end }}
}
{{- end }}
{{- end }}

{{- if not .Values.nats.url }}
{{- $this := list $ "nats" }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "samesay.metadata" $this | nindent 2 }}
data:
  nats.conf: | {{- include "samesay.natsConfig" . | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata: {{- include "samesay.metadata" $this | nindent 2 }}
spec:
  clusterIP: None
  # The servers must find each other before any is ready.
  publishNotReadyAddresses: true
  selector: {{- include "samesay.selector" $this | nindent 4 }}
  ports:
    - { name: client, port: 4222 }
    - { name: cluster, port: 6222 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "samesay.metadata" $this | nindent 2 }}
spec:
  serviceName: {{ .Release.Name }}-nats
  replicas: {{ .Values.nats.replicas }}
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "samesay.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "samesay.selector" $this | nindent 8 }}
      annotations:
        checksum/config: {{ include "samesay.natsConfig" . | sha256sum }}
    spec:
      {{- include "samesay.pod" $this | nindent 6 }}
      {{- pick .Values.nats "nodeSelector" "tolerations" | toYaml | nindent 6 }}
      terminationGracePeriodSeconds: 60
      containers:
        - name: nats
          image: {{ .Values.nats.image }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: [nats-server]
          args: [--config, /etc/nats/nats.conf]
          securityContext: {{- include "samesay.containerSecurity" . | nindent 12 }}
          resources: {{- toYaml .Values.nats.resources | nindent 12 }}
          ports:
            - { name: client, containerPort: 4222 }
            - { name: cluster, containerPort: 6222 }
            - { name: monitor, containerPort: 8222 }
          # A server has started once its streams have caught up, so an upgrade never takes a second one down before that.
          startupProbe: { httpGet: { port: monitor, path: /healthz }, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 180 }
          readinessProbe: { httpGet: { port: monitor, path: '/healthz?js-server-only=true' }, timeoutSeconds: 5 }
          livenessProbe: { httpGet: { port: monitor, path: '/healthz?js-enabled-only=true' }, periodSeconds: 30, timeoutSeconds: 5 }
          {{- if gt (int .Values.nats.replicas) 1 }}
          lifecycle:
            preStop: { exec: { command: [sh, -c, 'nats-server --signal ldm=1; sleep 45'] } }
          {{- end }}
          env:
            - { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
          envFrom:
            - secretRef: { name: {{ required "secrets.nats must name a Secret, unless nats.url is set." .Values.secrets.nats }} }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: config, mountPath: /etc/nats, readOnly: true }
            {{- if .Values.secrets.internalTls }}
            - { name: internal-tls, mountPath: /etc/samesay/internal-tls, readOnly: true }
            {{- end }}
      volumes:
        - { name: config, configMap: { name: {{ .Release.Name }}-nats } }
        {{- with .Values.secrets.internalTls }}
        - { name: internal-tls, secret: { secretName: {{ . }} } }
        {{- end }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.nats.storageClassName }}
        storageClassName: {{ . }}
        {{- end }}
        resources: { requests: { storage: {{ .Values.nats.storage }} } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "samesay.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "samesay.selector" $this | nindent 6 }}
{{- end }}
