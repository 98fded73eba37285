import { phrases } from '../text/phrases.js';

export const SENTIMENT = {
  positive: phrases(`
    good, great, excellent, best, better, superb, outstanding, exceptional, wonderful, fantastic, amazing, awesome, lovely, beautiful, beautifully,
    stunning, gorgeous, charming, elegant, stylish, chic, luxurious, exquisite, impeccable, flawless, perfect, perfectly, ideal, delightful, pleasant, nice,
    comfortable, comfy, cosy, cozy, spacious, clean, spotless, immaculate, quiet, peaceful, calm, tranquil, serene, relaxing, friendly, welcoming, warm,
    attentive, helpful, professional, convenient, handy, reliable, dependable, safe, solid, decent, affordable, bargain, generous, delicious, tasty, fresh,
    popular, acclaimed, renowned, celebrated, iconic, legendary, award winning, world class, first class|rate, top notch|rated, highly|well rated|regarded|reviewed|kept|run,
    memorable, unforgettable, breathtaking, spectacular, magnificent, splendid, remarkable, impressive, incredible, extraordinary, unmatched, unrivalled, unrivaled,
    unparalleled, unbeatable, gem, love, loved, loves, adore, praise, praised, rave, enjoy, enjoyable, refined, polished, sumptuous, sublime, brilliant, terrific,
    cheerful, delighted, highlight, easy, impressively, wonderfully, generously, superior, finest, favourite, favorite, worth, smooth, bright, airy, inviting, gracious, thoughtful, magical, marvellous, marvelous, dream, second to none, never disappoints,
    好, 不错, 很棒, 超棒, 优秀, 出色, 优质, 一流, 顶级, 完美, 绝佳, 极佳, 卓越, 理想, 舒适, 舒服, 干净, 整洁, 安静, 宁静, 宽敞, 温馨, 方便, 便利, 便捷, 热情, 周到, 贴心,
    友好, 专业, 精致, 优雅, 典雅, 豪华, 奢华, 漂亮, 优美, 迷人, 壮观, 惊艳, 美味, 好吃, 地道, 实惠, 划算, 超值, 性价比 很? 高, 好评, 受欢迎, 著名, 值得, 满意, 喜欢, 难忘,
    雅致, 用心, 愉快, 省心, 靠谱, 亮点, 很美, 太美, 宾至如归, 可靠, 优越, 惬意, 赞, 无可挑剔, 无与伦比, 首屈一指, 没得说`),
  negative: phrases(`
    bad, poor, poorly, worse, worst, terrible, awful, horrible, dreadful, mediocre, disappointing, disappointed, disappointment, underwhelming, unremarkable,
    dirty, filthy, grubby, smelly, musty, mouldy, moldy, noisy, noise, loud, cramped, tiny, dated, outdated, tired, worn, shabby, run down, dingy, drab, dull, bland, gloomy,
    rude, unfriendly, unhelpful, indifferent, slow, unreliable, inconsistent, inconvenient, uncomfortable, unpleasant, unsafe, dangerous, sketchy, overpriced, pricey,
    overrated, crowded, overcrowded, complaint, complaints, complain, complained, problem, problems, issue, issues, drawback, drawbacks, downside, downsides,
    confusing, broken, bedbugs, bed bugs, thin walls, mixed reviews, basic, lacking, limited, forgettable, subpar, patchy, spotty, disruptive, disruption, nothing special, so so, hit or|and miss,
    差, 糟糕, 失望, 脏, 吵, 嘈杂, 噪音, 狭小, 狭窄, 拥挤, 陈旧, 老旧, 破旧, 简陋, 过时, 偏僻, 不便, 冷淡, 冷漠, 敷衍, 偏贵, 太贵, 昂贵, 难吃, 差评, 投诉, 抱怨, 缺点, 不足,
    慢, 偏小, 很一般, 比较一般, 平庸, 异味, 潮湿, 坑, 不佳, 欠佳, 逊色, 乏善可陈`),
};

export const EMPHASIS = {
  booster: phrases(`
    definitely, absolutely, certainly, truly, really, highly, strongly, extremely, incredibly, exceptionally, totally, utterly, simply, very, clearly,
    undoubtedly, unquestionably, wholeheartedly, easily the, by far, hands down, without a? doubt|question|hesitation, no doubt, guarantee, guaranteed,
    a must, must see|visit|try, trust me, genuinely, firmly, confident, confidently, completely,
    绝对, 非常, 强烈, 一定, 肯定, 十分, 极其, 特别, 真的, 超级, 毫无疑问, 无疑, 务必, 相当, 必 去|住|吃, 保证`),
  hedge: phrases(`
    maybe, perhaps, possibly, probably, might, may, could, somewhat, fairly, reasonably, arguably, apparently, reportedly, seems, seem, i think|guess|suppose,
    sort|kind of, not sure, likely, 可能, 也许, 或许, 大概, 似乎, 好像, 应该, 据说, 还算, 比较, 还行`),
};

export const TOPICS = {
  price: phrases(`
    price, prices, priced, pricing, pricey, overpriced, cost, costs, rates, nightly, fare, fee, budget, cheap, cheaper, cheapest, expensive, inexpensive, affordable, value,
    per|a night, $, €, £, ¥, ₹, eur, usd, gbp, euros, dollars, pounds, 价, 费用, 预算, 便宜, 贵, 实惠, 人均, 门票, 每晚, 消费`),
  location: phrases(`
    location, located, situated, central, centrally, centre, center, downtown, neighbourhood, neighborhood, district, near, nearby, close to, walk, walking distance,
    steps from, address, 位置, 位于, 地段, 地处, 坐落, 市中心, 附近, 周边, 靠近, 步行, 地址`),
  rating: phrases(
    'rating, ratings, rated, review, reviews, reviewed, reviewers, score, scores, star, stars, 评分, 评价, 口碑, 好评, 差评, 星级, 点评',
  ),
  rooms: phrases(
    'room, rooms, suite, suites, bed, beds, bedroom, bedrooms, bathroom, bathrooms, 房间, 客房, 套房, 床, 浴室, 房型',
  ),
  service: phrases(
    'service, staff, concierge, reception, front desk, butler, host, hosts, hospitality, 服务, 员工, 前台, 管家, 礼宾',
  ),
  dining: phrases(
    'breakfast, dining, food, cuisine, menu, chef, dishes, meals, restaurant, restaurants, bar, 早餐, 餐厅, 餐饮, 美食, 菜, 口味, 酒吧',
  ),
  facilities: phrases(
    'amenities, facilities, pool, spa, gym, fitness, sauna, wifi, wi fi, internet, parking, lounge, terrace, 设施, 泳池, 健身, 水疗, 停车, 无线, 宽带',
  ),
  transport: phrases(
    'metro, subway, station, airport, bus, tram, train, shuttle, transport, transit, taxi, 地铁, 交通, 机场, 公交, 车站, 接机',
  ),
  cleanliness: phrases(
    'clean, cleanliness, spotless, immaculate, dirty, hygiene, housekeeping, 干净, 卫生, 整洁, 脏',
  ),
  noise: phrases(
    'quiet, quieter, noise, noisy, loud, peaceful, soundproof, soundproofed, soundproofing, 安静, 噪音, 吵, 隔音, 嘈杂',
  ),
  atmosphere: phrases(
    'atmosphere, ambience, ambiance, decor, design, interior, interiors, view, views, romantic, 氛围, 环境, 装潢, 设计, 风格, 景观, 景色',
  ),
  accessibility: phrases(
    'accessible, accessibility, wheelchair, step free, elevator, lift, 无障碍, 轮椅, 电梯',
  ),
  family: phrases('family, families, kids, children, child, cot, crib, 家庭, 亲子, 儿童, 孩子'),
  policies: phrases('cancellation, refundable, refund, check in, checkout, deposit, 取消, 退款, 退房, 押金'),
};
