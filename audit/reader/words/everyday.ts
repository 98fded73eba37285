import { wordSet } from '../text/phrases.js';

/**
 * Ordinary words. A name made of these needs a capital or some other sign that it is a name,
 * and none of them is ever taken for a misspelling of a name.
 */
const SINGULARS = wordSet(`
  a about above access accommodation across activity add address advice affordable after afternoon again air airport all also alternative always am amenity
  an and another answer any anything apartment are area around arrival art as ask at attraction autumn available avenue avoid away
  back bad balcony bank bar base basic bath bay be beach beautiful because bed been before begin below best better between big black block blue board boat book
  booking both bottom boutique box break breakfast bridge bright bring budget building bus business busy but buy by
  cabin call calm can canal capital car card care case casual central centre center chain chance change charge charm cheap check child children choice choose
  city class classic clean clear close coast coffee cold collection come comfort comfortable common company compare con consider contemporary continental convenient cool corner
  cost cosy could country county couple course court cover cozy cross culture cultural daily date day deal delight deluxe departure design destination detail did dining dinner
  direct discover distance district do does dollar door double down downtown dream drink drive during duration
  each early east eastern easy eat economy edge eight either elegant elite else end enjoy enough entrance entry escape essential estimated even evening event ever every
  excellent exchange expect expensive experience explore express extra facility fair family famous fancy far fare fast feature fee feel few field final find fine first fit five
  flight floor fly food for forest fort four free fresh friend friendly from front full fun gate general get give glad go going gold golden good got graffiti grand great green
  ground group guest guide had half happy harbour has have he head heart hello help her here heritage hi high highlight hill him his historic historical history hold holiday
  home hope hot hour how however i id idea ideal if ill im important in include included information inside instead into is island it item its itinerary ive junction just
  keep key kid kind king know lake land large last late later leave left leisure less let level life light like line link list little live living local location lodging long look
  lot lounge love lovely low luck lucky lunch luxury made main make man many map market match matter may me meal meet menu metro mid middle might mile mind minute
  moderate modern moment money month moon more morning most motel mountain move much music must my name national natural nature near nearby need neighborhood neighbourhood
  never new next nice night nightlife nine no none north northern not note nothing now number oasis ocean of off offer official often oh ok okay old on once one only open option or orange
  order original other our out outdoor outside over overall overview own pack paradise parking part party pass pay peace people per perfect perhaps person phone pick place plan play
  please plus point pool popular port post practical prefer premier premium pretty price prime private pro public quality quarter queen question quick quiet quite
  range rate rather rating read ready real really reason recommend recommendation recommended red region regular relax reservation reserve rest retreat return review rice right
  river riverside road rock romantic roof rooftop room round route royal run safe safety same save say schedule school sea season seat second secret see select serve service set seven
  several shall share she shop shopping short should show side sight sightseeing silver simple since single site six sleep small smart so some something soon sorry sound south southern
  space special spend spot spring square staff stand standard star start state station stay step still stop store story street studio style such suggest suggested suggestion suit suite
  summary summer sun sunset super sure sweet table take taste taxi tea tell ten terrace than thank that the their them then there these they thing think third this those
  three through ticket time tip to today together tomorrow too top total tour tourist town traditional train transport transportation travel traveler traveller tree trip true try turn two type
  under unique university until up upon urban us use valley value very via view village visit visitor wait walk want warm was water way we week weekend welcome well were west western
  what when where whether which while white who whole why wide wifi will wine winter wish with within without wonderful wood word work world worth would yard year yes yet you young your
  african american asian british chinese english european french german greek indian italian japanese korean lebanese mediterranean mexican polish portuguese spanish thai turkish vietnamese
  monday tuesday wednesday thursday friday saturday sunday january february march april june july august september october november december
  payment typical capsule concierge hybrid emergency checklist discount contact resource
  extended senior focused loyalty program rated themed serviced inclusive upscale based oriented owned chosen nearest
  architecture archaeology technology science entertainment swimming sport cuisine pizza curry burger spice seafood fusion
  酒吧 咖啡 咖啡馆 咖啡厅 餐厅 食堂 茶馆 公园 夜市 超市 火锅 烧烤 小吃 烤鸭 酒店 饭店 宾馆 花园 广场 家常菜 农家院 农家乐 你好 如意 方便
`);

const EVERYDAY_WORDS = new Set(
  [...SINGULARS].flatMap((word) => [word, `${word}s`, word.replace(/y$/u, 'ies')]),
);

export function isEveryday(key: string): boolean {
  return EVERYDAY_WORDS.has(key);
}
