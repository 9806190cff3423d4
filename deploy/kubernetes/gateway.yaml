# Serves the pages over HTTPS. The game itself goes straight to each node's UDP ports.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: surfd-gateway
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: surfd-gateway
  template:
    metadata:
      labels:
        app.kubernetes.io/name: surfd-gateway
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsUser: 10001
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: caddy
          image: caddy:2.10-alpine
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: { fieldPath: metadata.namespace }
            - name: SERVERS
              value: surfd.$(NAMESPACE).svc.cluster.local
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            tcpSocket: { port: http }
          resources:
            requests: { cpu: 50m, memory: 64Mi }
            limits: { memory: 256Mi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            # The image's binary is marked with this capability, and will not start without it.
            capabilities: { drop: [ALL], add: [NET_BIND_SERVICE] }
          volumeMounts:
            - { name: settings, mountPath: /etc/caddy }
            - { name: state, mountPath: /config }
            - { name: state, mountPath: /data }
      volumes:
        - name: settings
          configMap: { name: surfd-gateway }
        - name: state
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: surfd-gateway
spec:
  selector:
    app.kubernetes.io/name: surfd-gateway
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: surfd
spec:
  tls:
    - hosts: [surf.example.org]
      secretName: surfd-tls
  rules:
    - host: surf.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: surfd-gateway
                port: { name: http }
