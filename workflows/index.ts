export { auditRun } from './audit-run.js';
export { auditWave } from './audit-wave.js';
export { shopVendor } from './shop-vendor.js';
