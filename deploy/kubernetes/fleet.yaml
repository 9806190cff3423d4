apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: surfd
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        # surfd asks for the host port of this name, and gives it to browsers.
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 27015
      health:
        # The first map is baked before the first tick.
        initialDelaySeconds: 60
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 128
      template:
        metadata:
          labels:
            app.kubernetes.io/name: surfd
        spec:
          # With the Service below, this names each pod GAMESERVER.surfd.
          subdomain: surfd
          # They would be variables that begin with SURFD_.
          enableServiceLinks: false
          # Keep it 15 s above the drain time.
          terminationGracePeriodSeconds: 315
          securityContext:
            fsGroup: 10001
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: surfd
              image: registry.example.org/surfd:0.1.0
              env:
                - name: SURFD_DATABASE
                  valueFrom:
                    secretKeyRef: { name: surfd, key: database }
                - name: SURFD_NAME
                  valueFrom:
                    fieldRef: { fieldPath: metadata.name }
                - { name: SURFD_MAX_PLAYERS, value: "128" }
                - { name: SURFD_DRAIN_TIME, value: 5m }
                - { name: SURFD_LOG_FORMAT, value: json }
              ports:
                - { name: http, containerPort: 27080 }
              readinessProbe:
                httpGet: { path: /healthz, port: http }
                periodSeconds: 2
              resources:
                # No CPU limit: throttling would make ticks late.
                requests: { cpu: 500m, memory: 256Mi }
                limits: { memory: 2Gi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: data, mountPath: /data }
          volumes:
            - name: data
              emptyDir: {}
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: surfd
spec:
  fleetName: surfd
  # Keeps a server's worth of places free, with from 2 to 16 servers.
  policy:
    type: Counter
    counter:
      key: players
      bufferSize: 128
      minCapacity: 256
      maxCapacity: 2048
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 15
---
apiVersion: v1
kind: Service
metadata:
  name: surfd
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: surfd
  ports:
    - { name: http, port: 27080 }
