# One load test, in segments. Each pod's log is its report, for `surfd load merge`. See docs/fleets.md.
apiVersion: batch/v1
kind: Job
metadata:
  name: surfd-load
spec:
  completionMode: Indexed
  # Keep these two equal to SEGMENTS.
  completions: 4
  parallelism: 4
  # A segment that ran again later would not be part of the same test.
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: load
          image: registry.example.org/surfd:0.1.0
          env:
            - { name: SERVER, value: "GAMESERVER.surfd:27015" }
            - { name: SEGMENTS, value: "4" }
            # A server takes 32 from one pod, unless SURFD_MAX_PER_ADDRESS says more.
            - { name: BOTS, value: "128" }
            - { name: DURATION, value: 5m }
          command:
            - sh
            - -c
            - >-
              exec surfd load "$SERVER" --bots "$BOTS" --duration "$DURATION"
              --segment "$((JOB_COMPLETION_INDEX + 1))/$SEGMENTS"
              --known-servers known_servers --json 2>/dev/termination-log
          resources:
            requests: { cpu: "1", memory: 256Mi }
            limits: { memory: 2Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
      volumes:
        - name: data
          emptyDir: {}
