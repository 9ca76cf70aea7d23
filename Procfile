release: turnpost migrate
web: turnpost web
worker: turnpost worker
beat: turnpost beat
mail: turnpost mail
