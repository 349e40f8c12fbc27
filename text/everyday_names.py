"""Everyday given names that do not begin like the name that they stand for, as Bob does not begin like Robert."""

from text.names import fold

# Each group is a whole name, and then its everyday forms.
GROUPS = (
    "Alexander Sandy Sasha|Andrew Drew|Anne Nancy|Anthony Tony|Charles Chuck|Dorothy Dot|Edward Ted Teddy Ned Eddie"
    "|Elizabeth Liz Lizzie Beth Betty Betsy Libby|Henry Harry Hank|James Jim Jimmy|John Jack|Joseph Joe|Lawrence Larry"
    "|Margaret Peggy Peg Meg Maggie|Mary Molly Polly|Michael Mike|Patricia Trish Tricia|Rebecca Becky|Richard Dick"
    "|Robert Bob Bobby|Sarah Sally|Susan Sue|Theodore Ted|Thomas Tom Tommy|William Bill Billy Liam|Catherine Kate Katie"
    "|Katherine Kate Katie Kitty|Oliver Olly Ollie|Olivia Liv|Stephen Steve|Victoria Vicky|Nicholas Nick|David Dave"
    "|Александр Саша Шура|Алексей Лёша Алёша|Анастасия Настя|Анна Аня|Владимир Вова Володя|Дарья Даша|Дмитрий Дима Митя"
    "|Евгений Женя|Екатерина Катя|Елена Лена|Иван Ваня|Ирина Ира|Константин Костя|Мария Маша|Михаил Миша|Николай Коля"
    "|Ольга Оля|Павел Паша|Татьяна Таня|Юрий Юра"
)
WHOLE_NAMES: dict[str, list[str]] = {}  # By everyday form. All are folded.
for whole, *forms in (fold(group).split() for group in GROUPS.split("|")):
    for form in forms:
        WHOLE_NAMES.setdefault(form, []).append(whole)
