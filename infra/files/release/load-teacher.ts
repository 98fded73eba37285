import { Teacher, TEACHER_FORMAT } from '../../../audit/release/distill/teacher.js';
import { refuseIfAny } from '../messages.js';
import { checkAgentFiles, withAbsolutePaths } from '../plan/agents.js';
import { openVersioned } from './open-versioned.js';

export async function loadTeacher(path: string): Promise<Teacher> {
  const { written, context } = await openVersioned(path, Teacher, TEACHER_FORMAT);
  await checkAgentFiles(written.agent, ['agent'], context);
  refuseIfAny(context.problems);
  return withAbsolutePaths(written, context);
}
