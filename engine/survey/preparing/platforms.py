"""The columns that survey platforms add to an export, by their documented names."""

import re
from collections.abc import Sequence

# Names such as "status" or "start" could be questions, so they count only beside their fellows.
_FIELDS = {
    "KoboToolbox or ODK": """start end today deviceid subscriberid simserial simid imei phonenumber username
        audit auditurl id uuid submissiontime validationstatus notes status submittedby version tags index
        parentindex parenttablename xformid xformidstring duration datemodified mediacount totalmedia
        mediaallreceived instanceid instancename rootuuid deprecatedid submissiondate key parentkey
        submitterid submittername attachmentspresent attachmentsexpected reviewstate edits formversion""",
    "SurveyCTO": """submissiondate starttime endtime deviceid subscriberid simid devicephonenum deviceinfo
        username duration caseid instanceid instancename formdefversion formdefid reviewquality reviewstatus
        reviewcomments reviewcorrections key textaudit""",
    "Qualtrics": """startdate enddate status ipaddress progress durationinseconds finished recordeddate
        responseid responseset responsetype recipientlastname recipientfirstname recipientemail
        externalreference externaldatareference locationlatitude locationlongitude locationaccuracy
        distributionchannel userlanguage""",
    "SurveyMonkey": """respondentid collectorid startdate enddate ipaddress emailaddress firstname lastname
        customdata customdata1""",
    "LimeSurvey": """id responseid submitdate datesubmitted lastpage startlanguage seed token startdate
        datestarted datestamp datelastaction ipaddr ipaddress refurl referrerurl interviewtime totaltime""",
    "Microsoft Forms": "id starttime completiontime email name lastmodifiedtime",
    "Survey Solutions": "interviewkey interviewid assignmentid sssysirnd haserrors interviewstatus",
    "CommCare": "number formid completedtime startedtime username receivedon formlink hquser",
}
_EVERYDAY = {"id", "name", "status", "duration", "notes", "index", "number", "progress"}
_PATTERNS = {
    "REDCap": r"redcap_\w+",
    "KoboToolbox or ODK": r"meta[/:.-]\w+|X?_+(?:id|uuid|index|status|version_*\d*|submission\w+|parent_\w+)"
    r"|_.+_(?:latitude|longitude|altitude|precision)|.+[-:](?:Latitude|Longitude|Altitude|Accuracy)",
    "Qualtrics": r".+_(?:First Click|Last Click|Page Submit|Click Count|Operating System)"
    r"|Q\w+_(?:Browser|Version|Resolution|DO(?:_.+)?)|(?:FL|BL)_\w+_DO.*|DO-(?:Q|BR|BL)-.+"
    r"|Q_(?:Recaptcha|RelevantID|Total|BallotBox)\w+",
    "LimeSurvey": r"groupTime\d+|(?:Group|Question) time:.*",
}
_REDCAP_SIGN = re.compile(r"record_id|redcap_\w+|.+___\w+|Record ID")
_REDCAP_FORM = re.compile(r"\w+_complete|Complete\?(?: \(\d+\))?|Event Name|Data Access Group")


def platform_columns(names: Sequence[str], labels: Sequence[str]) -> dict[str, str]:
    """The platform behind each column that holds its metadata."""
    bare = {name: {_bare(name), _bare(label)} for name, label in zip(names, labels, strict=True)}
    every = set().union(*bare.values())
    own = {platform: set(fields.split()) & every for platform, fields in _FIELDS.items()}
    found = {}
    for platform in sorted(own, key=lambda platform: len(own[platform])):  # the best match has the last word
        if len(own[platform] - _EVERYDAY) >= 3:
            found.update({name: platform for name in names if bare[name] & own[platform]})
    for platform, pattern in _PATTERNS.items():
        found.update({name: platform for name in names if re.fullmatch(pattern, name)})
    if any(map(_REDCAP_SIGN.fullmatch, names)):
        found.update(dict.fromkeys(filter(_REDCAP_FORM.fullmatch, names), "REDCap"))
    return found


def _bare(name: str) -> str:
    """R writes _id as X_id, and a byte-order mark as X.U.FEFF."""
    return re.sub(r"[\W_]", "", re.sub(r"^X(?:\.U\.FEFF\.|(?=_))", "", name)).lower()
