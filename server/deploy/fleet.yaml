# Needs Agones 1.42 or later. Before that its sidecar's user has no number, so Kubernetes cannot tell that it meets
# runAsNonRoot, and starts no pod.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: farplane
spec:
  replicas: 2
  scheduling: Packed
  strategy:
    type: RollingUpdate
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 32000
          protocol: UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9464"
        spec:
          # A service called farplane would otherwise set FARPLANE_PORT.
          enableServiceLinks: false
          terminationGracePeriodSeconds: 10
          securityContext:
            runAsNonRoot: true
            fsGroup: 10001
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: server
              image: registry.example.org/farplane:latest
              env:
                - {name: FARPLANE_MAX_PLAYERS, value: "64"}
                - {name: FARPLANE_FILL, value: "8"}
                - {name: FARPLANE_LOG_FORMAT, value: json}
                - {name: FARPLANE_HTTP_BIND, value: "::"}
                - {name: FARPLANE_HTTP_PORT, value: "9464"}
                # For the bots' Job: the range that your pods come from.
                # - {name: FARPLANE_TRUSTED, value: 10.244.0.0/16}
                # To be listed: your directory, and a Secret with its fleet token.
                # - {name: FARPLANE_DIRECTORY, value: "https://directory.example.org"}
                # - name: FARPLANE_FLEET_TOKEN
                #   valueFrom:
                #     secretKeyRef: {name: farplane, key: fleet-token}
                - name: FARPLANE_NAME
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.name
              resources:
                requests: {cpu: 250m, memory: 128Mi}
                # No CPU limit: throttling shows as late ticks.
                limits: {memory: 256Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              emptyDir: {}
