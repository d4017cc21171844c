# Outpost under Agones. Set the image to where you have pushed it, and give the URL of a NATS with JetStream:
#   kubectl create secret generic outpost --from-file=nats-url=FILE
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: outpost
spec:
  replicas: 3
  # An update replaces only the servers that are Ready. One with people is Allocated until they have left.
  strategy:
    type: RollingUpdate
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27960
          protocol: UDP
      # No pings come while rooms open, at a restart too. These allow 30 seconds for that.
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 6
      template:
        metadata:
          labels:
            app: outpost
        spec:
          # Kubernetes would set OUTPOST_* variables for each service whose name starts so.
          enableServiceLinks: false
          # The drain time, and a minute to store all.
          terminationGracePeriodSeconds: 180
          containers:
            - name: outpost-server
              image: outpost-server
              env:
                - name: OUTPOST_AGONES
                  value: "true"
                - name: OUTPOST_DRAIN_TIME
                  value: 2m
                - name: OUTPOST_NATS
                  valueFrom:
                    secretKeyRef:
                      name: outpost
                      key: nats-url
                - name: OUTPOST_DIRECTORY
                  value: ":27960" # not 8080, which the sidecar has
                - name: OUTPOST_BEHIND_PROXY
                  value: "true"
              readinessProbe:
                httpGet:
                  path: /healthz
                  port: 9100
              resources:
                requests:
                  cpu: 500m
                  memory: 256Mi
              securityContext:
                runAsNonRoot: true
                runAsUser: 65532
                runAsGroup: 65532
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
              volumeMounts:
                - name: data
                  mountPath: /data
          volumes:
            - name: data
              emptyDir: {}
---
# Put an HTTPS proxy that sets X-Forwarded-For before this. Each pod has a new key, perhaps at
# an address that a client has met before, and clients take keys from a directory only over HTTPS.
apiVersion: v1
kind: Service
metadata:
  name: outpost-directory
spec:
  selector:
    app: outpost
  ports:
    - port: 80
      targetPort: 27960
