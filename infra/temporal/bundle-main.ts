// The build's last step, which spares every worker a few seconds at its start.
import { workflowBundle } from './bundle.js';

await workflowBundle();
