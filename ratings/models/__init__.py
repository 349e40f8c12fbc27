from ratings.models.figures import ACTIVE_DAYS, PROVISIONAL_GAMES, Rating, RatingChange
from ratings.models.national import NationalList, NationalRating
from ratings.models.periods import Adjustment, Period, PeriodGame, Seed
from ratings.models.pools import Pool, PoolClub
from ratings.models.published import PublishedList, PublishedRating
from ratings.models.reports import Report
