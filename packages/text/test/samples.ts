import { createHash } from "node:crypto";

const lines = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");
const hash = (n: number, encoding: "hex" | "base64"): string => createHash("sha256").update(`${n}`).digest(encoding);
const parcels = Array.from({ length: 20 }, (_, id) => ({ id, weight: id * 1.25, depot: "north", tags: ["fragile"] }));

export const PROSE = {
  English:
    "Yesterday we moved the database to a new server. Since then the application has been answering more slowly, and some customers cannot open their orders. Please check the settings and tell me what you find.",
  German:
    "Gestern haben wir die Datenbank auf einen neuen Server umgezogen. Seitdem antwortet die Anwendung langsamer, und einige Kunden können ihre Bestellungen nicht öffnen. Bitte prüfe die Einstellungen und sag mir, was du findest.",
  French:
    "Hier, nous avons déplacé la base de données vers un nouveau serveur. Depuis, l'application répond plus lentement et certains clients ne peuvent pas ouvrir leurs commandes. Vérifie les réglages et dis-moi ce que tu trouves.",
  Spanish:
    "Ayer trasladamos la base de datos a un servidor nuevo. Desde entonces la aplicación responde más despacio y algunos clientes no pueden abrir sus pedidos. Revisa la configuración y dime qué encuentras.",
  Polish:
    "Wczoraj przenieśliśmy bazę danych na nowy serwer. Od tego czasu aplikacja odpowiada wolniej, a niektórzy klienci nie mogą otworzyć swoich zamówień. Sprawdź ustawienia i powiedz mi, co znajdziesz.",
  Turkish:
    "Dün veritabanını yeni bir sunucuya taşıdık. O zamandan beri uygulama daha yavaş yanıt veriyor ve bazı müşteriler siparişlerini açamıyor. Lütfen ayarları kontrol et ve ne bulduğunu bana söyle.",
  Vietnamese:
    "Hôm qua chúng tôi đã chuyển cơ sở dữ liệu sang máy chủ mới. Từ đó ứng dụng phản hồi chậm hơn và một số khách hàng không mở được đơn hàng. Hãy kiểm tra cài đặt và cho tôi biết kết quả.",
  Finnish:
    "Siirsimme eilen tietokannan uudelle palvelimelle. Sen jälkeen sovellus on vastannut hitaammin, eivätkä kaikki asiakkaat pysty avaamaan tilauksiaan. Tarkista asetukset ja kerro, mitä löydät.",
  Russian:
    "Вчера мы перенесли базу данных на новый сервер. С тех пор приложение отвечает медленнее, а некоторые клиенты не могут открыть свои заказы. Проверь настройки и расскажи, что удалось найти.",
  Ukrainian:
    "Учора ми перенесли базу даних на новий сервер. Відтоді застосунок відповідає повільніше, а деякі клієнти не можуть відкрити свої замовлення. Перевір налаштування і розкажи, що вдалося знайти.",
  Greek:
    "Χθες μεταφέραμε τη βάση δεδομένων σε νέο διακομιστή. Από τότε η εφαρμογή απαντά πιο αργά και μερικοί πελάτες δεν μπορούν να ανοίξουν τις παραγγελίες τους. Έλεγξε τις ρυθμίσεις και πες μου τι βρήκες.",
  Arabic:
    "نقلنا قاعدة البيانات أمس إلى خادم جديد. ومنذ ذلك الوقت يستجيب التطبيق ببطء، ولا يستطيع بعض العملاء فتح طلباتهم. من فضلك راجع الإعدادات وأخبرني بما تجده.",
  Hebrew:
    "אתמול העברנו את מסד הנתונים לשרת חדש. מאז היישום מגיב לאט יותר, וחלק מהלקוחות לא מצליחים לפתוח את ההזמנות שלהם. בדוק בבקשה את ההגדרות וספר לי מה מצאת.",
  Hindi:
    "कल हमने डेटाबेस को नए सर्वर पर भेजा। तब से ऐप धीरे जवाब दे रहा है और कुछ ग्राहक अपने ऑर्डर नहीं खोल पा रहे हैं। कृपया सेटिंग जाँचें और बताएँ कि क्या मिला।",
  Tamil:
    "நேற்று தரவுத்தளத்தை புதிய சேவையகத்திற்கு மாற்றினோம். அதன் பிறகு செயலி மெதுவாக பதில் அளிக்கிறது. அமைப்புகளை சரிபார்த்து என்ன கண்டீர்கள் என்று சொல்லுங்கள்.",
  Thai: "เมื่อวานเราย้ายฐานข้อมูลไปยังเซิร์ฟเวอร์ใหม่ ตั้งแต่นั้นแอปตอบสนองช้าลง และลูกค้าบางรายเปิดคำสั่งซื้อไม่ได้ กรุณาตรวจสอบการตั้งค่าแล้วบอกว่าพบอะไร",
  Chinese:
    "昨天我们把数据库迁到了新的服务器上。从那以后，应用的响应变慢了，有些客户打不开自己的订单。请检查一下设置，然后告诉我你发现了什么。",
  Japanese:
    "昨日、データベースを新しいサーバーに移しました。それ以来アプリの応答が遅くなり、注文を開けないお客様もいます。設定を確認して、分かったことを教えてください。",
  Korean:
    "어제 데이터베이스를 새 서버로 옮겼습니다. 그 뒤로 앱의 응답이 느려졌고 일부 고객은 주문을 열지 못합니다. 설정을 확인하고 무엇을 찾았는지 알려 주세요.",
};

export const DATA = {
  TypeScript: `export function heaviestParcel(parcels: readonly Parcel[]): Parcel | undefined {
  const sorted = parcels.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  if (sorted.length === 0) return undefined;
  return sorted[0];
}`,
  Python: `def load_depots(path, limit=100):
    with open(path, encoding="utf-8") as source:
        rows = [line.strip().split(",") for line in source]
    return {row[0]: int(row[1]) for row in rows[:limit]}`,
  Go: "func (d *Depot) Ship(ctx context.Context, id int) error {\n\tp, err := d.store.Find(ctx, id)\n\tif err != nil {\n\t\treturn err\n\t}\n\treturn d.truck.Load(p)\n}",
  "a log": lines(20, (n) => `2025-03-04T10:15:${n + 10}Z INFO [worker-${n % 3}] GET /parcels/${n * 91} 200 in ${n}ms`),
  "compact JSON": JSON.stringify(parcels),
  "indented JSON": JSON.stringify(parcels, null, 2),
  "a table of numbers": lines(20, (n) => [n, n * 7919, (n / 7).toFixed(4), -n * 1.5].join(",")),
  hashes: lines(20, (n) => hash(n, "hex")),
  UUIDs: lines(20, (n) => hash(n, "hex").replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5")),
  base64: lines(20, (n) => hash(n, "base64")),
  emoji: "🎉 🚀 🐛 📦 ✅ 🔥 🌙 🧪 👍🏽 🚧",
  "a drawn table": lines(5, (n) => `├${"─".repeat(20)}┤\n│ parcel ${n}           │`),
};
