from app.webhooks.feature import Webhooks
from workers.webhook_post import post

FEATURES = (Webhooks(post),)
