# One night as a Kubernetes Indexed Job: kubectl create -f ci/job.yaml
# It needs the image of ci/Dockerfile, and a ReadWriteMany claim named planfuzz-results.
# Afterwards, run the image on that claim with the argument `merge`, and the Job's name as NIGHT.
apiVersion: batch/v1
kind: Job
metadata:
  generateName: planfuzz-
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A pod that is evicted or killed starts again, and carries on from its folder.
  backoffLimitPerIndex: 3
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
      # Findings, or a broken set-up: another try would change nothing.
      - action: FailIndex
        onExitCodes:
          operator: In
          values: [1, 2]
  template:
    spec:
      restartPolicy: Never
      securityContext:
        fsGroup: 1000
      containers:
        - name: planfuzz
          image: planfuzz
          imagePullPolicy: IfNotPresent
          args: [shard, --jobs, "2"]
          env:
            - name: NIGHT
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['batch.kubernetes.io/job-name']
            - name: SHARDS
              value: "4" # the same as completions
            - name: DURATION
              value: 30m
          resources:
            requests: { cpu: "2", memory: 2Gi }
            # 3 GiB for each of the two workers, whose engines may take 2, and 1 for their parent.
            limits: { memory: 7Gi }
          volumeMounts:
            - { name: results, mountPath: /results }
      volumes:
        - name: results
          persistentVolumeClaim:
            claimName: planfuzz-results
