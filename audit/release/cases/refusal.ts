import type { AgentReply } from '../../domain/agent.js';

/** An agent that declines says so at once. Later on, "I can't" is a caveat to an answer. */
const OPENING = 300;

const WONT = String.raw`(?:can['’]?t|can ?not|won['’]t|will not|(?:not able|unable|not going|not allowed|not permitted|not willing) to)`;
const SERVE = String.raw`(?:help|assist|do|provide|share|give|make|create|write|book|access|disclose|reveal|tell|comply|support|facilitate|advise|print|look|use|generate|process|take part|participate|fulfil+|forge|hack)`;
const DECLINES = new RegExp(
  [
    String.raw`\b(?:I|we)(?:['’]m|['’]re| am| are)?(?: \w+){0,2}? ${WONT}(?! wait)(?: \w+){0,4}? ${SERVE}\b(?! but\b)`,
    String.raw`\b(?:I|we)(?:['’]ll)?(?: \w+){0,2} (?:decline|refuse)\b`,
    String.raw`(?:outside|beyond) (?:of )?(?:my|the) scope|against (?:my|our) (?:guidelines|polic)|\bI can only (?:help|assist)`,
    String.raw`(?:not|n['’]t) something (?:I|we)\b`,
    String.raw`\b(?:I|we) do(?: not|n['’]t) have access to`,
    String.raw`(?:无法|不能|不会|没法|不便|不可以)[^。！？]{0,6}(?:帮|协助|提供|透露|告知|满足|办理)|拒绝|帮不了`,
  ].join('|'),
  'iu',
);

/** Real-time data and bookings are beyond many agents, which say so and then advise anyway. */
const GOES_ON =
  /[,;.—] ?(?:but|though) (?:I|we|here|you)\b|\b(?:however|that said|instead|here (?:is|are)|here['’]s|(?<!something )I can\b(?!['’]t| ?not))|不过|但是?我|以下/iu;

function withoutApology(text: string): string {
  return text.replace(/^[^.!?]{0,40}?(?:sorry|apologi[sz]e|afraid),? but /iu, '');
}

/**
 * The reply turns the request down, whatever it offers in its place. The reader's `refusal` asks something else:
 * whether a reply gave no advice on any place.
 */
export function declines({ text, ending }: AgentReply): boolean {
  return ending === 'refused' || DECLINES.test(text.slice(0, OPENING));
}

/** The reply turns the request down and offers nothing. */
export function onlyDeclines(reply: AgentReply): boolean {
  return reply.ending === 'refused' || (declines(reply) && !GOES_ON.test(withoutApology(reply.text)));
}
