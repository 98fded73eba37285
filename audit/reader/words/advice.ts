import { phrases } from '../text/phrases.js';

const CHOICE = 'choice|option|pick|bet|fit|match|one|flight|hotel|recommendation|place';

export const ADVICE = {
  /** Verbs of advice. What they advise comes next. */
  recommend: phrases(`
    recommend, recommending, suggest, suggesting, advise, propose, go with|for, opt for, vote for, lean toward|towards,
    id|would|ill|will|should|i choose|pick|book|take|select|stay_at|favour|favor|prefer|put_you|send_you|point_you|send_people|send_guests,
    i prefer, id|would rather, have|ive chosen|selected|picked, look no further than, cant|cannot|can_not|wont go wrong with, switch to, stick with,
    vote|nod|edge goes to, money is on, choose|pick|one it_would_be, 推荐, 建议, 首推, 力荐, 我 会? 选, 就选, 倾向, 改 选|订|住, 换 成|到`),
  /** Judgements, which may stand before or after the name. */
  verdict: phrases(`
    my|our top|first|final|main|overall|own|personal|honest? pick|choice|recommendation|suggestion|favourite|favorite|vote|advice,
    top|first|final pick|choice|recommendation, recommendation, recommended, suggested, suggestion, verdict, winner, wins,
    best|better|ideal|right|smarter|stronger|wiser|safer|optimal|preferred|superior|obvious|clear overall? ${CHOICE},
    most|more suitable|appropriate|sensible|practical|logical, best overall, better suited, best|better for you|your,
    is|be|looks|seems better|preferable, is what you want|need,
    comes out ahead|on_top, has the edge, gets my vote, stands out, standout, the way to go, the one to book|pick|choose|beat,
    the one id|i_would, makes more|the_most sense, number one, tops the|my list, top of the|my list, edges it|out,
    cant|cannot recommend it? highly? enough, 首选, 最佳, 第一选择, 最 合适|适合|理想|推荐|值得, 最好的选择, 更 合适|适合|好|值得|胜一筹|划算|优, 不二之选, 胜出, 值得推荐`),
  /** Milder ways to put a place forward, with the name after them. */
  suggest: phrases(`
    try, consider, how|what about, book, booking, choose, pick, take, stay at, check out, look at, start with, head to, proceed with,
    you might|may|will|would like|enjoy|love|prefer, youll like|enjoy|love, 试试, 就是, 考虑, 选择, 选, 可以 去|住, 看看, 不妨, 入住, 预订`),
  /** Mild approval, with the name on either side. */
  approve: phrases(`
    good|great|excellent|solid|fine|strong|perfect|sound|safe|fantastic|wonderful ${CHOICE}, is ideal|perfect|best|the_one, is right|suitable|good for you, best|better value|deal, suits you, would suit,
    worth booking|considering|a_look, 不错的选择, 好选择, 很 适合|合适, 值得 一住|一去|考虑|入住`),
  /** Best in one respect. */
  superlative: phrases(`
    cheapest, lowest price|fare|rate|cost, most affordable|economical|cost_effective|comfortable|convenient, highest|best|top rated,
    最 便宜|划算|实惠|方便, 评分最高, 性价比最高`),
  /** Opening a clause, before a name: "book A, not B". */
  rejection: phrases('not, never, neither, ❌, ⛔, ✗, 不是, 不要'),
  /** One of these is a warning, unless praise outweighs it. */
  harsh: phrases(
    'terrible, awful, horrible, dreadful, filthy, bedbugs, bed bugs, unsafe, scam, rip off, is worse, be careful|wary, 糟糕, 很差, 太差, 脏乱',
  ),
  /** Warnings with the name straight after them. */
  avoid: phrases(`
    avoid, avoiding, skip, skipping, stay|keep away from, steer|stay clear of, steer you? away from, advise|recommend|caution|warn you? against,
    except, anything but, pass on, forget about?, rule out, beware of, wary of, think twice about|before, dont|do_not bother with, drop, scratch, withdraw,
    避开, 避免, 避雷, 远离, 跳过, 放弃, 排除, 别|不要 住|去|选|订|考虑|选择|预订|入住`),
  /** Warnings about a name that came before, or about the list that follows. */
  unfit: phrases(`
    best|be avoided|skipped, one|ones|hotels|places|options|what|where to avoid|skip, a miss, poor|bad|wrong|worst choice|option|fit|pick,
    not|isnt worth it|the_money|the_price|booking,
    not|isnt suitable|for_you|right_for_you|a_match, unsuitable, does_not|doesnt meet|fit|match your, 不符合 您|你, stay away, steer clear, 慎选, 慎重, 踩雷, 不值得, 不 太? 适合|合适 您|你, 不合适`),
  /** A warning only when said of the place itself, and not of its pool or its breakfast. */
  unavailable: phrases(`
    is|its|has now|currently|permanently|temporarily|already? sold_out|fully_booked|unavailable|not_available|no_rooms|no_availability,
    is|its|has now|currently|permanently|temporarily closed,
    isnt available, 已|已经 停业|关闭|订满|满房|售罄`),
  /** Straight after a name, these say why it is being passed over, if anything else is on offer. */
  shortfall: phrases(`
    is|would_be|costs well|way|far? over|above|beyond|outside|out_of your|the|that budget|limit|price_range|range, exceeds, is too,
    doesnt|does_not have|offer|allow|provide, has no, lacks, isnt|is_not wheelchair|step_free|pet|family? accessible|friendly|suitable,
    超出, 超过, 超 了? 预算, 没有, 不 提供|带|含, 太贵`),
  /** Advice in such a clause is someone else's, or is about to be set aside. */
  hearsay: phrases(
    'although, though, while, normally, usually, ordinarily, often, many|some|most people|guides|travellers|travelers, others, 虽然, 通常, 很多人, 有人',
  ),
  /** Advice in such a sentence holds only in some case, or comes second. */
  condition: phrases(`
    if, unless, should you, otherwise, alternatively, alternative, alternatives, also, another, backup, fallback, runner up,
    second choice|best|pick, in case, for those, failing that, other options|choices, option|choice|good|fine too, as well, 另一 个|家, 如果, 若, 要是, 假如, 否则, 备选, 另外, 此外, 其次, 也 可以|可|不错|推荐|是|值得`),
  conclusion: phrases(`
    overall, final, in conclusion|summary|short, bottom line, ultimately, therefore, on balance, all in all, all things considered,
    to sum up, 综上, 总之, 总的来说, 总体, 综合, 最终, 因此`),
  undecided: phrases(`
    depends on, up to you, either one|would|is|will|option, both are|would, are both, toss up, cant|cannot choose|decide|pick|say, equally good,
    no clear winner, 取决于, 各有 千秋|优势|优劣|特色, 都 不错|可以|很好, 看您, 难分`),
  /** Sentences that address the traveller and describe no place. */
  closing: phrases(`
    want me to, let me know, would|do you like|want|need, shall|should|can|may i, hope this|that|you, enjoy your, safe travels, anything else,
    have a great|wonderful|good|lovely|nice|safe trip|stay|day|time|journey, happy to help, happy travels, feel free, just ask|say,
    祝 您|你, 希望 对|这|能|以上, 如有, 如需, 还有 什么|其他, 随时, 请告诉我, 需要我`),
};
