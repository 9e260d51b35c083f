// Runs the page's witness through a record, as tests/unit/records.c runs the terminal's.

function takeEvent(witness, step) {
  let complaint = '';
  try {
    witness.take(step, step.timing);
  } catch (error) {
    complaint = error.message;
  }
  const concerned = (step.only ?? [witness.seat]).includes(witness.seat);
  if (witness.doubt !== ((concerned && step.doubt) || '')) return `it doubts "${witness.doubt}"`;
  if (!step.charge || !concerned) return complaint;
  return complaint.includes(step.charge) ? '' : complaint || 'the cheat passed';
}

function sendRequest(witness, { sends, secret }) {
  if (witness.asked) {
    if (!sends) return 'it is asked for something';
    const decision = Object.entries(sends).filter(([name]) => /cents|action|continue/.test(name));
    witness.answer(Object.fromEntries(decision), secret);
  }
  const [sent, recorded] = [witness.unconfirmed ?? null, sends].map(
    (request) => JSON.stringify(request, Object.keys(request ?? {}).sort()));
  return sent === recorded ? '' : `it sends ${sent}`;
}

/** Gives the witness after the steps, and what was wrong with the last. */
function replay(Witness, seat, steps, witness = new Witness(seat)) {
  let fault = '';
  for (const step of steps) {
    fault = '';
    if (step.seq) fault = takeEvent(witness, step);
    else if (step.server) witness.acceptsScripted = true;
    else if (step.all === 'reconnect') witness.expectRepeat();
    else if (step.all === 'start again') witness = witness.rewound();
    else if ('verified' in step && step.verified !== witness.game.verified) fault = 'another count';
    else if (step.player === seat && step.leaves) witness.testimony.leaving = true;
    else if (step.player === seat) fault = sendRequest(witness, step);
  }
  return [witness, fault];
}

/** The first disagreement with the record from each point of view. */
export function judge(Witness, steps) {
  return [0, 1, 2].flatMap((seat) => {
    let [witness, fault, beforeSupposing] = [new Witness(seat), '', []];
    let taken = [];
    for (const [index, step] of steps.entries()) {
      if (step.suppose) beforeSupposing = [...taken];
      taken.push(step);
      [witness, fault] = replay(Witness, seat, [step], witness);
      if (fault) return `line ${index + 1}, seen from seat ${seat}: ${fault}`;
      if (step.charge || step.doubt || 'verified' in step) {
        taken = beforeSupposing;
        [witness] = replay(Witness, seat, taken);
      }
    }
    return [];
  });
}
