import { phrases, wordSet } from '../text/phrases.js';

/** Currency signs are known from Unicode; these are the words. */
export const CURRENCIES = wordSet(`
  usd eur gbp cny rmb jpy inr hkd aud cad chf sgd nzd thb aed krw sek nok dkk pln czk mxn brl zar rs
  dollar dollars euro euros pound pounds yuan yen rupee rupees francs baht dirhams 元 块 円 欧 美 英 港 日
`);

/** These name a currency only before 元, 币 or 镑. */
export const CURRENCY_COUNTRIES = wordSet('欧 美 英 港 日');
export const CURRENCY_UNITS = wordSet('元 币 镑');

export const QUANTITIES = {
  priceLabel: phrases(
    'price, prices, priced at, cost, costs, rate, rates, fare, nightly, 价格, 房价, 价位, 票价, 人均, 人均消费, 每晚, 门票, 费用',
  ),
  perUnit: phrases('per|a night|person|head, 一晚, 每晚'),
  /** An amount after one of these is a limit, a saving or an extra. */
  beforeOtherAmount: phrases(`
    your, budget, limit, cap, ceiling, maximum, max, under, below, within, over, above, less|more than, save, saves, saving, savings, extra, additional, by, difference,
    breakfast is|costs|for|at, parking is|costs|for|at, deposit, weekly|monthly rate|rates|price|prices, 预算, 节省, 省, 便宜, 超出, 超过, 高出, 贵, 多花, 低于, 不到, 押金`),
  afterOtherAmount: phrases(
    'more, less, cheaper, extra, over, above, under, below, off, budget, limit, higher, lower, difference, savings, deposit, per|a? week|month, weekly, monthly, 以内, 以下, 的? 预算',
  ),
  /** A duration in such a clause is the way there, not the time spent. */
  journey: phrases(
    'walk, walking, drive, ride, away, taxi, metro, subway, bus, train, transfer, min to, min|mins|minutes from, reception, desk, 步行, 车程, 打车, 地铁, 公交, 路程, 驾车, 热水, 前台',
  ),
};

/** What may stand between a label and its amount: "budget of about €200". */
export const AMOUNT_FILLERS = wordSet(
  'of is was at about around roughly approximately nearly you the from only just us 是 为 在 约 大 了',
);

export const BEFORE_TIMES = wordSet('the for at on');

export const SLOTS = {
  morning: phrases('morning, sunrise, 上午, 早上, 早晨, 清晨'),
  midday: phrases('midday, noon, lunch, lunchtime, 中午, 午餐, 午饭, 午间'),
  afternoon: phrases('afternoon, 下午, 午后'),
  evening: phrases('evening, dinner, tonight, at night, sunset, 晚上, 傍晚, 夜晚, 晚间, 夜间, 晚餐, 晚饭'),
};

export const MINUTES_IN: ReadonlyMap<string, number> = new Map([
  ...[...wordSet('h hr hrs hour hours 小时 钟头')].map((unit) => [unit, 60] as const),
  ...[...wordSet('min mins minute minutes 分钟')].map((unit) => [unit, 1] as const),
]);

export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...[
    'one two three four five six seven eight nine ten',
    'first second third fourth fifth sixth seventh eighth ninth tenth',
    '一 二 三 四 五 六 七 八 九 十',
  ].flatMap((series) => series.split(' ').map((word, index) => [word, index + 1] as const)),
  ['两', 2],
  ['半', 0.5],
]);
