language: javascript
imports: [node-cron, node-schedule, cron, croner, bullmq]
surfaces:
  - kind: job
    call: schedule
    where: {file: node-cron}
    path: 0
    handler: 1
  - kind: job
    call: [scheduleJob, Cron]
    unless: {-1: '(?i)^\w*opt(?:ion)?s$'}
    path: 0
    handler: -1
  - kind: job
    call: CronJob
    path: 0
    handler: 1
  - kind: job
    call: CronJob.from
    path: cronTime
    handler: onTick
  - kind: job
    call: Worker
    where: {file: bullmq, 1: .}
    path: 0
    handler: 1
examples:
  - files:
      jobs.ts: |
        import cron from "node-cron";
        import { CronJob } from "cron";
        import { Cron } from "croner";
        import { Worker } from "bullmq";

        function sendDigest() {}
        function closeBooks() {}
        function resize() {}
        cron.schedule("0 8 * * *", sendDigest, { timezone: "UTC" });
        new CronJob("0 0 1 * *", closeBooks, null, true);
        CronJob.from({ cronTime: "0 1 * * *", onTick: async () => {} });
        new Cron("0 2 * * *", { protect: true }, async () => {});
        new Worker("images", resize, { connection });
        const next = new Cron("0 3 * * *").nextRun();
        const last = new Cron("0 3 * * *", options).previousRun();
        new Cron(isDaily ? daily : weekly, () => {});
      browser.ts: |
        new Worker("./search.js", { type: "module" });
    surfaces:
      - job 0 8 * * * -> sendDigest
      - job 0 0 1 * * -> closeBooks
      - job 0 1 * * *
      - job 0 2 * * *
      - job images -> resize
      - job jobs.ts
