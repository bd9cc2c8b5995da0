;;; Numbers and facts

;; Numbers have 32 bits.
(define (wrapped exact) (- (modulo (+ exact #x80000000) #x100000000) #x80000000))

(define (arithmetic operation one another)
  (lambda (state) (wrapped (operation (one state) (another state)))))

(define-operator number (count (cells cells)) (lambda (state) (logcount (cells state))))

(define-operator number (height) (const height))

(define-operator number (width) (const width))

(define-operator number (+ (one number) (another number)) (arithmetic + one another))

(define-operator number (- (one number) (another number)) (arithmetic - one another))

(define-operator number (* (one number) (another number)) (arithmetic * one another))

(define-operator number (quotient (one number) (another number))
  (arithmetic (lambda (left right) (if (zero? right) 0 (quotient left right))) one another))

;; How many such pieces the side starts with in hand.
(define-operator number (stock (side side) (kind kind))
  (const (apply + (filter-map (lambda (hand)
                                (and (eq? (second hand) side)
                                     (member kind (list 'any-kind (kind-meant side (third hand))))
                                     (meaning 'fixed (fourth hand))))
                              (stated 'hand)))))

(define-operator number (if (fact fact) (one number) (another number))
  (lambda (state) (if (fact state) (one state) (another state))))

(define-operator number (along (ways ways) (number term))
  (let ((each (each-way ways 'number number)))
    (lambda (state) (wrapped (apply + (map (lambda (number) (number state)) each))))))

(define-operator number (opponent (number term)) (opposed 'number number))

(define-operator fact (some (cells cells)) (lambda (state) (positive? (cells state))))

(define-operator fact (>= (one number) (another number))
  (lambda (state) (>= (one state) (another state))))

(define-operator fact (> (one number) (another number))
  (lambda (state) (> (one state) (another state))))

(define-operator fact (= (one number) (another number))
  (lambda (state) (= (one state) (another state))))

(define-operator fact (and (one fact) (another fact))
  (lambda (state) (and (one state) (another state))))

(define-operator fact (or (one fact) (another fact))
  (lambda (state) (or (one state) (another state))))

(define-operator fact (not (fact fact)) (negate fact))

(define-operator fact (you-are (side side)) (const (eq? side (you))))

(define-operator fact (your-turn)
  (let ((player (you))) (lambda (state) (eq? (moment-mover (state-moment state)) player))))

(define-operator fact (could (move move)) (lambda (state) (move state (const #t))))

(define-operator fact (if (condition fact) (one fact) (another fact))
  (lambda (state) (if (condition state) (one state) (another state))))

(define-operator fact (along (ways ways) (fact term))
  (let ((each (each-way ways 'fact fact)))
    (lambda (state) (any (lambda (fact) (fact state)) each))))

(define-operator fact (opponent (fact term)) (opposed 'fact fact))
