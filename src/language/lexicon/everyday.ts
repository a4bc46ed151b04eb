/** Words of daily life and of other fields. ../lexicon.ts explains the rows. */
export const EVERYDAY = `
# General
find = search = look up = lookup = discover = locate
latest = recent = newest = last = current = up to date
recommend = suggest = advise = recommendation = suggestion = advice = tip
create = make = generate = build = produce
analyze = analysis = examine = evaluate = assess = insight
convert = transform = turn into
calculate = compute = calculator = work out
compare = comparison = versus = vs = difference
popular = trending = top = hot = best
nearby = near me = local = close by = around
buy = purchase = shop = order
cheap = affordable = inexpensive = budget = low cost
improve = enhance = optimize = boost = polish
rewrite = rephrase = paraphrase = reword
track = monitor = follow = watch
plan = planning = organize = arrange
learn = study = teach = practice
kid = child = toddler
several, multiple, all of, many, each, bulk, batch > batch, bulk, multiple

# Time
monday, tuesday, wednesday, thursday, friday, saturday, sunday, weekend, tonight > date, day, due
january, february, april, june, july, august, september, october, november, december > date, month
yesterday, last night, last week, last month, this morning, ago, lately, so far > recent, history, time, date
quarter, q1, q2, q3, q4, fiscal, year to date, year end > period, report, date
utc, pst, est, cet, local time, what time > timezone, time
every hour, every night, every month, periodically, regularly, automatically > schedule, recurring, automation
expire, expiring, lapse, run out, valid until > expiration, ttl, renewal
earlier, previously, used to, originally, before the change > history, version, previous
remind, reminder, nudge, don t forget, chase > reminder, task, notification
shift, rota, roster, duty, covering > schedule, shift, oncall
every monday, every tuesday, every wednesday, every thursday, every friday > schedule, recurring, cron
every saturday, every sunday, each day, each night, each week, midnight, once a day, once a week > schedule, recurring, cron
break, hiatus, on hold, for a while, temporarily, for now > pause, suspend, snooze
how long, took, elapsed, duration > time, duration, performance, trace

# Travel and places
travel = trip = vacation = holiday = journey = tour = getaway
hotel = accommodation = lodging = stay = hostel = resort = airbnb
flight = airline = airfare = plane = fly
hotel, flight, itinerary, destination, sightseeing, tourist, attraction, visit, cruise, visa > travel, trip
museum, landmark, beach, things to do, excursion > attraction, activity, travel, place
train, bus, subway, metro, tram, ferry, commute > transit, transport, route
route = direction = navigation = itinerary
how far, how long, drive, walk, eta, mile, kilometer > distance, direction, route
address, latitude, longitude, coordinate, zip code, postcode > geocode, location, map
place = location = venue = spot
cafe, bar, shop, pharmacy, gas station, opening hours > place, business, local
altitude = elevation = height
car = vehicle = auto = automobile
suv, sedan, truck, dealer, dealership, mileage, ev > car, vehicle
petrol = fuel = gas = gasoline = diesel
taxi = cab = ride = uber
parking = car park = garage
camping, hiking, trail, campsite > outdoor, park, travel

# Weather, nature and science
weather = forecast
rain, snow, temperature, wind, humidity, storm, sunny, umbrella, hurricane, climate > weather
pollution, smog, aqi, pollen > air quality
earthquake = quake = seismic = tremor
tide, wave, swell > surf, ocean, marine
planet, mars, moon, galaxy, astronaut, rocket, satellite, astronomy, telescope, nasa > space, nasa
plant, garden, flower, soil, crop > plant, garden
dog, cat, puppy, kitten > pet, animal
carbon, emission, sustainable, renewable, solar > energy, environment, sustainability
paper = article = publication = study = literature = preprint
academic, scholarly, scientific, journal, arxiv, pubmed, peer reviewed, thesis > research, paper
citation = reference = bibliography = cite
math = mathematics = arithmetic
equation, integral, derivative, algebra, calculus, formula, square root > math, calculate
add, plus, total > sum
gene, protein, dna, molecule, compound, enzyme > biology, chemistry
patent, trademark, copyright > intellectual property, patent, legal
encyclopedia, who was, history of > wikipedia, knowledge

# Food, health and home
restaurant = dining = eatery = diner = bistro
dinner, lunch, breakfast, brunch, cuisine, eat, sushi, pizza > restaurant, food, meal, recipe
recipe = dish = meal = cooking
cook, bake, ingredient, dessert, vegan, vegetarian, gluten > recipe, food, diet
diet = nutrition = dietary
calorie, protein, carb, macro, weight loss > nutrition, diet
grocery = supermarket = shopping list
wine, beer, cocktail, whisky, sake, coffee > drink
workout = exercise = fitness = training = gym
yoga, cardio, muscle, running, strength > workout, fitness
doctor, symptom, disease, illness, treatment, patient, clinical > health, medical
drug = medication = medicine = prescription
flu, covid, virus, vaccine, outbreak > disease, health
stress, anxiety, meditation, mindfulness, mood, sleep > mental health, wellness
habit, routine, goal, productivity > habit, task
house = home = property = real estate = housing
apartment = flat = condo = condominium = rental
bedroom, realtor, for sale, neighborhood, landlord, lease > house, property, rent
rent = rental = lease
light, lamp, thermostat, lock, sensor, switch, plug, heating > device, entity, home
furniture, decor, interior > home, design, product
clothes = clothing = apparel = outfit = fashion
shirt, dress, shoe, jacket, jeans, wear, wardrobe > clothing, fashion, product
makeup, skincare, cosmetic, lipstick, perfume > beauty, cosmetics
gift = present
birthday, anniversary, christmas, wedding > gift, occasion
laptop, headphone, camera, tv, smartphone, gadget, appliance > product, electronics, shopping
bargain, sale, offer, save money, cashback > discount, deal, coupon
bench, squat, deadlift, lift, rep, personal best > exercise, workout, history
program, split, leg day, training plan > routine, workout, plan
run, ride, swim, hike, jog, race > activity, workout
pace, interval, split, lap > lap, activity, stream
heart rate, hrv, recovery, readiness, steps, slept > health, sleep, activity, heart rate
weigh, weight, body fat, waist > measurement, body, weight
dim, brighten, brightness, bulb, floodlight, lamp > light
warmer, cooler, heating, air conditioning, degrees > thermostat, climate, temperature
doorbell, cam, footage, motion, porch, driveway, garage > camera, event, sensor
blinds, garage door, fan, vacuum, kitchen, living room > device, entity, area, service
bedtime, movie night, when i leave, at sunset > scene, automation, routine
meal plan, what s for dinner, groceries > recipe, meal, shopping list

# Money and law
finance = financial = money
stock = share = equity = ticker
invest, investment, portfolio, dividend, etf, fund, bond, nasdaq, trading > stock, finance, market
earnings, valuation, market cap, quarterly, sec filing > company, financial, stock
crypto = cryptocurrency = coin = token
bitcoin, ethereum, btc, eth, solana, defi, nft, web3, wallet, smart contract > crypto, blockchain
loan = mortgage = credit = debt = lending
interest, repayment, apr, installment > loan, calculate
bank, savings, retirement, pension, budget > finance, account
insurance = coverage = policy = premium
startup, funding, investor, venture, acquisition, founder > company, funding
grant = funding = scholarship
charity = nonprofit = non profit = ngo = donation
gdp, inflation, unemployment, economy > economic, data, indicator
law = legal = legislation = regulation = statute
lawyer, attorney, court, lawsuit, sue, rights, ruling, crime > law, legal
election, congress, senate, parliament, vote, lobbying, politician > politics, government

# Work and learning
job = career = employment = position = vacancy = role
internship, employer, hiring, freelance, profession, interview > job, career
resume = cv = curriculum vitae
cover letter > resume, job
course = class = lesson = tutorial = training
learn, certification, curriculum, education, beginner, skill > course, learning
university = college = school
quiz = test = exam = trivia
flashcard, spaced repetition, memorize > card, deck, study
vocabulary, grammar, pronunciation, fluent > language, word
definition, meaning, synonym > dictionary, word
essay, copywriting, proofread, draft > writing, text, content

# Media and play
news = headline = current events = breaking
happening, press, journalist, newspaper > news
song = track = music = tune
album, artist, band, playlist, lyrics, genre, singer, spotify > music
chord, guitar, piano, melody, tempo, midi > music, note
volume, skip, pause, now playing, queue > playback, player
podcast = episode = show
movie = film = cinema
tv, series, netflix, actor, streaming, watch, documentary > movie, show
youtube, vlog, footage > video
subtitle = caption = transcript
audio = sound = recording
voice = speech = spoken
read aloud, narrate, voiceover > speech, audio, text to speech
book = novel = ebook
author, reading, fiction, bestseller, chapter > book
story = tale = narrative = fiction
art = artwork = painting = drawing
draw, paint, illustrate, render > image, generate
crop, blur, resize, background, filter, retouch > image, edit
meme, gif, joke, funny > meme, humor, gif
game = gaming = play
puzzle, chess, sudoku, crossword, riddle, dice, rpg, adventure > game
football, soccer, basketball, baseball, hockey, tennis, cricket, nba, nfl, league > sport, team, match
score, standings, fixture, tournament > sport, match, result
concert, theater, theatre, festival, gig, musical > event, ticket, show
horoscope = astrology = zodiac
tarot, fortune, birth chart > astrology, reading
personality, mbti, introvert > personality, test
bible, quran, prayer, scripture, verse > religion, faith
qr = qr code = barcode
domain name, whois, registrar > domain
favorite, favourite, liked, loved > star, saved, favorite, like
own, already have, collection > library, list
season, episode > series, episode
torrent, seeding, stalled, downloading > download, queue, torrent
speaker, headphones, cast > device, player, playback
next song, put on, listen > play, playback, track
stream, go live, overlay, webcam > scene, source, stream
feed, rss, unread, read later > feed, entry, article, bookmark
tempo, bpm, drum, bass, synth, loop > track, clip, instrument, tempo
`;
