{{- range $name, $service := ternary dict .Values.services .Values.natsOnly }}
{{- $this := list $ $name }}
{{- $settings := mergeOverwrite (include "samesay.settings" $this | fromYaml) $.Values.settings ($service.settings | default dict) }}
{{- $mountedSecrets := include "samesay.mountedSecrets" $this | fromYaml }}
{{- $scales := and $service.replicas (gt (int $service.maxReplicas) (int $service.replicas)) }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "samesay.metadata" $this | nindent 2 }}
spec:
  {{- if not $scales }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    {{- if hasKey $service.resources.limits "nvidia.com/gpu" }}
    # The new pod may need the old one's GPU.
    rollingUpdate: { maxUnavailable: 1, maxSurge: 0 }
    {{- else }}
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
    {{- end }}
  selector:
    matchLabels: {{- include "samesay.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "samesay.selector" $this | nindent 8 }}
    spec:
      {{- include "samesay.pod" $this | nindent 6 }}
      {{- with pick $service "nodeSelector" "tolerations" "affinity" "runtimeClassName" }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      terminationGracePeriodSeconds: {{ add $.Values.handOverSeconds 30 }}
      containers:
        - name: {{ $name }}
          image: {{ include "samesay.image" $this }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [{{ $name }}]
          securityContext: {{- include "samesay.containerSecurity" . | nindent 12 }}
          resources: {{- toYaml $service.resources | nindent 12 }}
          ports:
            - { name: grpc, containerPort: 7450 }
            - { name: metrics, containerPort: 7550 }
            {{- if eq $name "gateway" }}
            - { name: http, containerPort: 8450 }
            {{- end }}
          # A port of its own, since the kubelet speaks no TLS.
          startupProbe: { grpc: { port: 7650 }, periodSeconds: 2, timeoutSeconds: 2, failureThreshold: 90 }
          readinessProbe: { grpc: { port: 7650 }, periodSeconds: 5, timeoutSeconds: 5 }
          livenessProbe: { grpc: { port: 7650 }, periodSeconds: 15, timeoutSeconds: 10, failureThreshold: 6 }
          env:
            {{- range $setting, $value := $settings }}
            {{- /* toJson, since a large number would otherwise be written with an exponent. */}}
            - { name: {{ $setting }}, value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }} }
            {{- end }}
          envFrom:
            {{- if and $settings.SAMESAY_NATS_URL $.Values.secrets.nats }}
            - secretRef: { name: {{ $.Values.secrets.nats }} }
            {{- end }}
            {{- with $service.settingsSecret }}
            - secretRef: { name: {{ . }} }
            {{- end }}
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            - { name: home, mountPath: /var/lib/samesay, subPath: {{ $name }} }
            {{- if $.Values.modelCache.backbonesClaim }}
            - { name: backbones, mountPath: /backbones, readOnly: true }
            {{- end }}
            {{- range $folder, $_ := $mountedSecrets }}
            - { name: {{ $folder }}, mountPath: /etc/samesay/{{ $folder }}, readOnly: true }
            {{- end }}
      volumes:
        - { name: tmp, emptyDir: { sizeLimit: 4Gi } }
        {{- with $.Values.modelCache.existingClaim }}
        - { name: home, persistentVolumeClaim: { claimName: {{ . }} } }
        {{- else }}
        - { name: home, emptyDir: { sizeLimit: {{ $.Values.modelCache.sizeLimit }} } }
        {{- end }}
        {{- with $.Values.modelCache.backbonesClaim }}
        - { name: backbones, persistentVolumeClaim: { claimName: {{ . }}, readOnly: true } }
        {{- end }}
        {{- range $folder, $secret := $mountedSecrets }}
        - { name: {{ $folder }}, secret: { secretName: {{ $secret }} } }
        {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "samesay.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "samesay.selector" $this | nindent 6 }}
{{- if $scales }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "samesay.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $.Release.Name }}-{{ $name }} }
  minReplicas: {{ $service.replicas }}
  maxReplicas: {{ $service.maxReplicas }}
  metrics:
    {{- with $service.metrics }}
    {{- toYaml . | nindent 4 }}
    {{- else }}
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: {{ $.Values.targetCpuPercent }} } }
    {{- end }}
{{- end }}
{{- end }}
