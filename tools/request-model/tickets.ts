// Model-written and model-labelled pairs, of the kinds that the public corpora lack.
import { seededRandom, shuffled } from '@samesay/math';
import type { LabelledPair } from '@samesay/text';
import { hardPairs } from '../benchmarks/scoring/pairs';
import { filled, pick, SUBJECTS } from './mentions';

const table = (text: string): string[][] =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' | '));

/** A subject, a request, its rewording, and a request that only looks like it. */
const REQUESTS: string[][] = table(`
  Cannot print from the viewer | The viewer will not print my documents. | I am unable to print documents from the viewer. | The viewer will not open my documents.
  Stop the weekly newsletter | Please unsubscribe me from the newsletter. | I no longer want to get the newsletter. | Please subscribe me to the newsletter.
  Change of delivery address | I need to change my delivery address. | How can I update the address for my delivery? | I need to change my delivery date.
  Sync is very slow | Syncing my files takes hours. | It takes hours for my files to sync. | Syncing my files deletes them.
  Upgrade to a bigger plan | I would like to upgrade my plan. | Can you move me to a higher plan? | I would like to downgrade my plan.
  Locked out of the portal | Please unlock my portal account. | Can you get my portal account unlocked? | Please lock my portal account.
  No sound in video calls | Nobody can hear me in video calls. | My microphone does not work in video calls. | Nobody can see me in video calls.
  Refund for a broken kettle | I want my money back for the kettle. | Please refund the kettle. | I want a manual for the kettle.
  Import of contacts fails | Importing my contacts fails. | I cannot get my contacts to import. | Exporting my contacts fails.
  Battery drains overnight | The battery runs down overnight. | By the morning the battery is flat. | The battery overheats overnight.
  Access to the shared drive | Please give me access to the shared drive. | I need permission to use the shared drive. | Please remove my access to the shared drive.
  Verification mail never comes | The verification e-mail never arrives. | I do not receive the verification e-mail. | The verification e-mail arrives twice.
  Turn off automatic renewal | Please turn off automatic renewal. | I want automatic renewal switched off. | Please turn on automatic renewal.
  Wrong name on the ticket | My name is misspelt on the ticket. | There is a typo in my name on the ticket. | My seat is missing on the ticket.
  More storage for the team | We need to increase our storage quota. | Could our storage quota be made larger? | We need to decrease our storage quota.
  Map does not load | The map stays blank when I open it. | When I open the map, nothing is shown. | The map crashes when I close it.
  Delete my profile for good | Please delete my profile permanently. | I want my profile removed for good. | Please restore my profile.
  VPN keeps dropping | The VPN disconnects every few minutes. | My VPN connection keeps dropping. | The VPN refuses my password.`);

/** A sentence that asks for nothing, and its rewording. */
const BACKGROUND: string[][] = table(`
  I joined your service last spring. | I signed up with you last spring.
  We are a small design studio. | Our company is a small design studio.
  I work from home most days. | Most days I am working at home.
  My laptop is fairly new. | I have a fairly new laptop.
  I have already read the help pages. | I went through the help pages already.
  My colleague suggested that I write to you. | A colleague told me to contact you.
  We moved to a new building recently. | We have recently moved offices.
  I am usually very happy with the product. | Normally I like the product a lot.
  I restarted the computer this afternoon. | This afternoon I rebooted my machine.
  There are three of us on the team. | Our team has three people.
  I pay for the service every month. | I am on monthly billing.
  I just came back from a holiday. | I have just returned from vacation.
  I spoke to your agent earlier. | Earlier I talked with one of your agents.
  We use it mainly for school. | It is mostly used for school here.`);

const TAILS: string[] = [
  ', and I have tried everything',
  ' since last week, even after a restart',
  ', which is really urgent for us',
  ', as I told your colleague on the phone',
  ' at the moment, I checked on two devices',
];
const VAGUE_SUBJECTS: string[] = [
  'Help',
  'Question',
  'Problem',
  'Urgent',
  'Support request',
  'Question about my account',
  'Not working',
  'Bug report',
];
const HARD_KINDS: string[] = [
  'antonym',
  'direction',
  'negation',
  'roles',
  'informal',
  'rewording',
  'spelling',
  'surface',
  'voice',
];

export function ticketPairs(): (LabelledPair & { kind: string })[] {
  const random = seededRandom(1);
  const pairs = hardPairs('dev')
    .filter(({ kind }) => HARD_KINDS.includes(kind))
    .map(({ a, b, label }) => ({ kind: 'hard', a, b, label }));
  const add = (kind: string, label: 0 | 1, a: string, b: string): void => {
    if (a !== b) pairs.push({ kind, a, b, label });
  };
  const background = (count: number): string[] => {
    const chosen = shuffled(BACKGROUND, random).slice(0, count);
    return [0, 1].map((side) => chosen.map((wordings) => `${wordings[side]} `).join(''));
  };
  for (const [place, [subject, request, reworded, lookAlike]] of REQUESTS.entries()) {
    const [otherSubject, other] = REQUESTS[(place + 5) % REQUESTS.length];
    const vague = `${pick(VAGUE_SUBJECTS, random)}\n\n`;
    add('reworded', 1, request, reworded);
    add('look-alike', 0, request, lookAlike);
    add('more detail', 1, request, `${request} ${background(1)[0]}`.trim());
    add('more detail', 1, request, `${reworded} ${background(1)[0]}`.trim());
    add('more detail', 1, reworded, request.replace(/\.$/, `${pick(TAILS, random)}.`));
    add('look-alike with detail', 0, request, `${lookAlike} ${background(1)[0]}`.trim());
    for (const count of [1, 2, 3, 4]) {
      const [first, second] = background(count);
      for (const title of ['', vague]) {
        const kind = title && ', titled';
        add(`late agreement${kind}`, 1, title + first + request, title + second + reworded);
        add(`late difference${kind}`, 0, title + first + request, title + second + (count % 2 ? other : lookAlike));
      }
    }
    add('vague title', 0, vague + request, vague + other);
    add('vague title', 0, vague + request, vague + lookAlike);
    add('one title', 1, `${subject}\n\n${request}`, `${subject}\n\n${reworded}`);
    add(
      'one title',
      1,
      `${subject}\n\n${background(1)[0]}${request}`,
      `${subject}\n\n${reworded} ${background(1)[1]}`.trim(),
    );
    const [shared] = background(3);
    add('one body', 0, `${subject}\n\n${shared.trim()}`, `${otherSubject}\n\n${shared.trim()}`);
    add('look-alike, titled', 0, `${request}\n\n${shared}${request}`, `${lookAlike}\n\n${shared}${lookAlike}`);
  }
  for (const template of SUBJECTS.filter((one) => !/\P{ASCII}|Recebo|Aparece|Fehler/u.test(one))) {
    const [a, b] = [filled(template, random).text, filled(template, random).text];
    const [shared] = background(2);
    add('other subject', 0, a, b);
    add('other subject, titled', 0, `${a}\n\n${shared}${a}`, `${b}\n\n${shared}${b}`);
  }
  return pairs;
}
