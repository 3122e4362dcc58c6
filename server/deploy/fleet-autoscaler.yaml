# Keeps two empty servers ready, however many are in use. Like fleet.yaml, it is for Agones 1.42 or later.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: farplane
spec:
  fleetName: farplane
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 50
