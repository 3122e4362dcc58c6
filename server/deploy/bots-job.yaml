# Four generators on as many nodes as there are, against one server. Set SERVER and START_AT first.
apiVersion: batch/v1
kind: Job
metadata:
  name: farplane-bots
spec:
  completions: 4
  parallelism: 4
  completionMode: Indexed
  backoffLimit: 0
  activeDeadlineSeconds: 1800
  template:
    metadata:
      labels:
        app: farplane-bots
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9465"
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app: farplane-bots
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: bots
          image: registry.example.org/farplane:latest
          command: [farplane-bots]
          args:
            - $(SERVER)
            - --count=16
            - --ramp=10s
            - --duration=5m
            - --start-at=$(START_AT)
            - --threshold=input_ack_ms.p99<200
            - --metrics-port=9465
            - "--metrics-bind=::"
            - --json=/dev/stdout
          ports:
            - {name: metrics, containerPort: 9465}
          env:
            # An address and port from `kubectl get gameservers`.
            - {name: SERVER, value: "server.example.org:7000"}
            # From `date -u -d '+2 min' +%FT%TZ`.
            - {name: START_AT, value: "2030-01-31T12:00:00Z"}
          resources:
            requests: {cpu: "1", memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
