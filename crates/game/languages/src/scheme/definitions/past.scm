;;; The past

;; The moment before, unless it is only assumed.
(define (known-before moment) (and (not (moment-assumed? moment)) (moment-before moment)))

;; The cells as the last turn began. Where that is not known, as this one did.
(define-operator cells (previously (cells cells))
  (lambda (state)
    (let ((now (state-moment state))) (cells (state-at (or (known-before now) now))))))

;; A value that begins as at-start says, and is updated after each turn. It keeps the latest.
(define (recalled at-start update)
  (define latest (cons #f #f))
  (define (value-at moment)
    (unless (eq? moment (car latest))
      (let* ((before (moment-before moment))
             (known (make-moment (moment-mover moment) (moment-layers moment) before #f))
             (state (state-at known)))
        (set-cdr! latest (if before (update (value-at before) state) (at-start state)))
        (set-car! latest moment)))
    (cdr latest))
  (lambda (state) (value-at (state-moment state))))

(define-operator cells (always (cells cells))
  (recalled cells (lambda (old state) (logand old (cells state)))))

(define-operator number (total (number number))
  (recalled (const 0) (lambda (old state) (wrapped (+ old (number state))))))

(define-operator number (streak (fact fact))
  (recalled (const 0) (lambda (old state) (if (fact state) (+ old 1) 0))))

;; How many turns of the side have begun with the board as it is.
(define-operator number (occurrences (side side))
  (lambda (state)
    (count (lambda (moment)
             (and (eq? (moment-mover moment) side)
                  (equal? (moment-layers moment) (state-layers state))))
           (unfold not identity known-before (state-moment state)))))
